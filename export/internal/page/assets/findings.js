// Lists the ways in which the run may mislead.
import { count, grouped, h, paged } from "./dom.js";
import { data } from "./model.js";
import { link } from "./route.js";

export function findingsList() {
  const { findings } = data.review;
  if (!findings.length) return false;
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  const groups = kinds.map((kind) => {
    const ofKind = findings.filter((f) => f.kind === kind);
    const list = h("ul");
    const more = paged(list, ofKind, (f) => h("li", {}, link(f.id, f.message) || f.message), 5);
    return [h("dt", {}, kind, ofKind.length > 1 && ` (${grouped(ofKind.length)})`), h("dd", {}, list, more)];
  });
  const details = h("details", { class: "findings", open: findings.length <= 3 },
    h("summary", {}, h("strong", {}, `${count(findings.length, "finding")} to look at`), h("span", {}, ` ${kinds.join(", ")}`)),
    h("dl", {}, groups));
  window.addEventListener("beforeprint", () => details.toggleAttribute("open", true));
  return details;
}
