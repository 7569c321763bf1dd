// Shows what people told the run, what its archives kept, and who did the work.
import { links } from "./detail.js";
import { faint, grouped, h, section, table, tag } from "./dom.js";
import { data } from "./model.js";
import { link } from "./route.js";

function numbers(...fields) {
  return fields.map(([title, field]) => [title, (row) => grouped(row[field] ?? 0), "number"]);
}

export function historyView() {
  const flags = (row) => row.flags.map((flag) => tag(flag));
  return h("section", {},
    section("Steering", table(data.steering, [
      ["By", (s) => [s.by, h("small", {}, s.time)]],
      ["Instruction", (s) => [link(s.id, s.text), flags(s)]],
      ["Acted on by", (s) => links(s.operators)],
    ]) || faint("No instruction from a person is recorded.")),
    section("Archives", table(data.archives, [
      ["Archive", (a) => [a.archive, flags(a)]],
      ...numbers(["At the end", "size"], ["Added", "added"], ["Removed", "removed"], ["Added again", "readded"], ["Replaced", "replaced"]),
    ]) || faint("No archive is recorded.")),
    section("Archive decisions", table(data.selections, [
      ["Archive", (s) => s.archive],
      ["Action", (s) => link(s.event, s.action)],
      ["Item", (s) => [link(s.id), flags(s), s.rival && h("small", {}, "against ", link(s.rival), s.rival_score && `, at ${s.rival_score}`), s.reason && h("small", {}, s.reason)]],
      ["Score", (s) => s.score, "number"],
    ], 25)),
    section("Who did what", table(data.streams, [
      ["Stream", (s) => link(s.id, s.role || s.id)],
      ["Agent", (s) => s.agent],
      ...numbers(["Operators", "operators"], ["Failed", "failed"], ["Items", "individuals"]),
    ])));
}
