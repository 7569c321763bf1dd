// Shows what verifying the source gave, and what its reader skipped or inferred.
import { badge, count, facts, h, joined, section, table } from "./dom.js";
import { data } from "./model.js";
import { link } from "./route.js";

export function integrityView() {
  const { integrity: report, notes, run } = data.review;
  const problems = (rows) => table(rows, [["Rule", (p) => p.rule], ["Where", (p) => joined([p.line && `line ${p.line}`, link(p.id)])], ["What", (p) => p.message]], 25);
  const redacted = data.items.filter(({ payload }) => payload?.start?.absent === "redacted");
  const sound = report.chained ? `${count(report.events, "event")} verified` : "The source has no hash chain, so a change to it would not show";
  return h("section", {},
    h("h2", { class: "answer" }, report.ok ? sound : "Integrity failed"),
    h("p", { class: "caveats" }, "This was checked when the page was written, and a page can be edited. To be sure, run ", h("code", {}, "claimwalk verify"), " on the source."),
    facts(["Run", h("code", {}, run)], ["Head", h("code", {}, report.head)]),
    section("Problems", problems(report.problems)),
    section("Warnings", problems(report.warnings)),
    section("Checks", table(report.checks, [["Outcome", (c) => badge(c.status)], ["Rule", (c) => c.rule], ["Detail", (c) => c.reason]])),
    section("Redacted payloads", table(redacted, [["Item", (item) => link(item.id)], ["Why", (item) => item.payload.start.note]], 25)),
    section("Notes on reading the source", table(notes, [["Kind", (n) => n.kind], ["Note", (n) => n.text]], 25)));
}
