// Shows how a search went: its scores in order, its tree, and the path to the best program.
import { scoreChart, treeChart } from "./charts.js";
import { clip, count, faint, grouped, h, joined, section, table, tag } from "./dom.js";
import { findingsList } from "./findings.js";
import { data, items, label } from "./model.js";
import { link } from "./route.js";

export function searchView() {
  const body = h("div");
  const draw = (i) => body.replaceChildren(objectiveView(data.scores[i]));
  const options = data.scores.map((s) => h("option", {}, `${s.objective} (${s.goal}), by ${s.evaluator} version ${s.version}`));
  draw(0);
  return h("section", {}, options.length > 1 && h("label", { class: "objective" }, "Objective ",
    h("select", { change: ({ target }) => draw(target.selectedIndex) }, options)), body);
}

// A program's first parent that is a program: the one that it hangs from in the tree.
function parentOf(item) {
  return item.parents.map(({ id }) => items.get(id)).find((parent) => parent?.kind === "program");
}

function objectiveView(scores) {
  const { search } = data.review;
  const programs = data.items.filter(({ kind }) => kind === "program");
  const points = new Map((scores?.points ?? []).map((point) => [point.id, point]));
  const path = [];
  for (let at = items.get(scores?.best.id ?? search.selected?.[0]); at; at = parentOf(at)) path.push(at);
  path.reverse();
  const plot = { programs, points, path, parentOf, scores };

  const outcomes = ["kept", "discarded", "crashed"].map((word) => search[word] > 0 && `${grouped(search[word])} ${word}`);
  const start = scores && `${scores.rooted ? "The baseline" : "The first that ranks"} scored ${scores.baseline.score}; ${scores.goal === "min" ? "lower" : "higher"} is better. `;
  const score = ["Score", ({ id }) => points.get(id)?.score ?? "does not rank", "number"];
  const program = ["Program", ({ id }) => [link(id, clip(label(id), 200)), label(id) !== id && h("code", { class: "faint" }, ` ${clip(id, 9)}`), search.selected?.includes(id) && tag("selected"),
    items.get(id)?.parents.some(({ inferred }) => inferred) && tag("parent inferred")]];
  return h("div", {},
    h("h2", { class: "answer" }, scores ? [`Best ${scores.objective}: `, link(scores.best.id, scores.best.score)] : "No program has a score that ranks"),
    h("p", { class: "caveats" }, start, count(search.programs, "program"), outcomes.some(Boolean) && [": ", joined(outcomes)], ". ",
      "Scores are as the run recorded them, and were not recomputed."),
    !data.review.claims.length && findingsList(),
    programs.length < search.programs && faint(`The charts show the ${grouped(programs.length)} programs that are on this page.`),
    section("Scores, in the order of the trace", points.size > 0 && scoreChart(plot)),
    section("Search tree", programs.some((p) => parentOf(p)) && treeChart(plot)),
    h("div", { class: "columns" },
      section(scores ? "Path to the best, last step first" : "Path to the selected one, last step first",
        table(path.toReversed(), [["Step", (p) => String(path.indexOf(p)), "number"], program, score], 12)),
      section("Ranking", table(scores?.points ?? [], [["Rank", ({ rank }) => String(rank), "number"], program, score], 12))));
}
