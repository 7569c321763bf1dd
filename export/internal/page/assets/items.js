// Lists every item, operator and event on the page, with a search.
import { faint, h, table, tag } from "./dom.js";
import { data, label } from "./model.js";
import { link } from "./route.js";

export function itemsView() {
  const all = [...data.items, ...data.operators, ...data.events];
  const results = h("div");
  const search = h("input", { type: "search", placeholder: "Search by name, id, kind or status", "aria-label": "Search items", input: draw });
  const states = (row) => [row.standing, row.status !== "active" && row.status !== "completed" && row.status !== row.standing && row.status,
    row.taint?.via && "tainted", row.payload?.start?.absent === "redacted" && "redacted"].filter(Boolean);
  const kind = (row) => (row.seq ? row.kind : [row.type ?? "operator", row.kind ?? row.word].filter(Boolean).join(" · "));

  function draw() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const text = (row) => `${row.id} ${label(row.id)} ${kind(row)} ${states(row).join(" ")}`.toLowerCase();
    const found = all.filter((row) => words.every((word) => text(row).includes(word)));
    results.replaceChildren(h("div", {}, table(found, [
      ["Kind", kind],
      ["Name", (row) => [link(row.id), states(row).map((state) => tag(state))]],
      ["Id", (row) => h("code", { class: "faint" }, row.id)],
    ]) || faint("Nothing matches.")));
  }

  draw();
  return h("section", { class: "items" }, search, results);
}
