// Shows lines of a payload, or why there are none.
import { faint, h } from "./dom.js";

export function quoted(quote) {
  if (!quote) return false;
  if (quote.absent) return h("p", { class: `absent ${quote.absent}` }, quote.note);
  const lines = (quote.lines ?? []).map((line, i, all) =>
    h("div", { class: [line.cited && "cited", i && line.n > all[i - 1].n + 1 && "gap"].filter(Boolean).join(" ") },
      h("span", { class: "n" }, String(line.n)),
      h("code", {}, line.text, line.value && h("mark", {}, line.value), line.rest)));
  return [lines.length > 0 && h("div", { class: "quote" }, lines), quote.note && faint(quote.note)];
}
