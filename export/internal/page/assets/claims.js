// Adds filters and search to the claims table, which is in the page already.
import { badge, faint, grouped, h, section, table } from "./dom.js";
import { findingsList } from "./findings.js";
import { data } from "./model.js";
import { link } from "./route.js";

export function claimsView() {
  const view = document.getElementById("view-claims");
  if (data.review.claims.length) addFilters();
  view.querySelector("#claims thead")?.classList.toggle("no-figures", !data.review.claims.some((c) => c.stated || c.found));
  const aside = table(data.set_aside, [
    ["Would be", (c) => badge(c.standing)],
    ["Claim", (c) => [link(c.id, c.text), h("small", {}, c.note || c.reason)]],
  ], 20);
  const findings = findingsList();
  if (findings) view.querySelector("#claims, noscript").before(findings);
  if (aside) view.append(section("Set aside", aside));
  return view;
}

function addFilters() {
  const filters = document.getElementById("filters");
  const chips = [...filters.querySelectorAll("button")];
  const rows = [...document.querySelectorAll("#claims tbody tr")];
  const search = h("input", { type: "search", placeholder: "Search claims", "aria-label": "Search claims", input: apply });
  const status = faint();
  status.role = "status";

  function apply() {
    const standings = chips.filter((chip) => chip.ariaPressed === "true").map((chip) => chip.dataset.standing);
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = `${row.dataset.id} ${row.textContent}`.toLowerCase();
      row.hidden = (standings.length > 0 && !standings.includes(row.dataset.standing)) || !words.every((word) => text.includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    status.textContent = shown < rows.length ? `Showing ${grouped(shown)} of the ${grouped(rows.length)} on this page.` : "";
  }

  for (const chip of chips) {
    chip.disabled = false;
    chip.ariaPressed = "false";
    chip.addEventListener("click", () => {
      chip.ariaPressed = String(chip.ariaPressed !== "true");
      apply();
    });
  }
  filters.append(search);
  filters.after(status);
  document.getElementById("claims").addEventListener("click", ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) target.closest("tbody tr")?.querySelector("a").click();
  });
}
