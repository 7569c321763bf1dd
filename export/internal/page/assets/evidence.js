// Shows what a claim states against what was found, and the lines that it rests on.
import { badge, faint, h, joined, section, tag } from "./dom.js";
import { claims, items, taintPath } from "./model.js";
import { quoted } from "./quote.js";
import { link } from "./route.js";

export function claimSummary(item) {
  const row = claims.get(item.id) ?? {};
  const figure = (name, value) => h("div", {}, h("small", {}, name), h("b", {}, value || "—"));
  return [
    h("p", { class: "standing-line" }, badge(item.standing), item.basis && tag(item.basis), row.inferred && tag("inferred"), item.set_aside && tag("set aside")),
    h("h2", { class: "sentence" }, item.text),
    (row.stated || row.found) && h("div", { class: "figures" }, figure("Stated", row.stated), figure("Found", row.found)),
    [row.reason ?? item.reason, item.note].map((text) => text && h("p", { class: "reason" }, text)),
  ];
}

export function evidenceSection(item) {
  return section("Evidence", item.evidence.length ? item.evidence.map((b, i) => bindingCard(b, item.cited[i])) : faint("None is recorded."));
}

const comparisons = { lt: "<", le: "≤", gt: ">", ge: "≥" };

function bindingCard(binding, quotes) {
  const { abs, rel } = binding.tolerance ?? {};
  const formula = binding.stated && joined([
    binding.expr || binding.values[0]?.name, comparisons[binding.compare] ?? "=", binding.stated, binding.unit,
    abs && `± ${abs}`, rel && `± ${rel} of that`,
  ], " ");
  return h("div", { class: "binding", "data-id": binding.id },
    h("p", {}, link(binding.id, binding.relation === "weakens" ? "Weakens it" : "Holds if"), " ",
      formula ? h("code", {}, formula) : binding.relation !== "weakens" && "an evaluator passes this",
      binding.state !== "active" && tag(binding.state), binding.inferred && tag("inferred")),
    binding.reason && faint(binding.reason),
    binding.values.map((value, i) => [
      h("p", { class: "value" }, binding.expr && h("code", {}, `${value.name}: `), link(value.individual), " ", h("code", { class: "faint" }, selector(value)),
        value.read && [" reads ", h("code", {}, value.read)],
        taintPath(value.individual).length > 0 && tag("tainted"), items.get(value.individual)?.superseded && tag("superseded")),
      quoted(quotes[i]),
    ]));
}

function selector({ pointer, line, column, where, row, pattern, match }) {
  const conditions = Object.entries(where ?? {}).map(([name, text]) => `${name} = ${text}`).join(", ");
  return joined([line && `line ${line}`, pointer, column && `column ${column}`, conditions && `where ${conditions}`, row && `row ${row}`, pattern, match], " ");
}
