// Shows whatever an id names, beside the view.
import { badge, count, facts, faint, h, joined, paged, section, table, tag } from "./dom.js";
import { eventDetail, eventsSection } from "./events.js";
import { claimSummary, evidenceSection } from "./evidence.js";
import { lineageGraph } from "./graph.js";
import { claims, data, edgesOf, events, instructions, items, label, operators, ownerOf, streams, taintPath } from "./model.js";
import { quoted } from "./quote.js";
import { address, link } from "./route.js";
import { verdictForm } from "./verdicts.js";

export function detail(id) {
  const item = items.get(id) ?? ownerOf(id);
  if (item) return item.kind === "claim" ? claimDetail(item) : itemDetail(item);
  if (operators.has(id)) return operatorDetail(operators.get(id));
  if (instructions.has(id)) return instructionDetail(instructions.get(id));
  if (events.has(id)) return eventDetail(events.get(id));
  if (streams.has(id)) return streamDetail(streams.get(id));
  const decided = data.selections.filter(({ event }) => event === id);
  if (decided.length) return [title("archive event", id), facts(["Archive", decided[0].archive], [decided[0].action, links(decided.map((row) => row.id))], ["Reason", decided[0].reason])];
  if (id === data.review.run) return [title("run", id), faint(data.review.about), eventsSection(id)];
  return [h("h2", {}, id), faint(`This page has no entry for that id${data.left_out.length ? "; it may be among what was left out" : ""}.`)];
}

export function title(kind, name, ...tags) {
  return [h("p", { class: "standing-line" }, h("span", { class: "kind" }, kind), tags), h("h2", {}, name)];
}

export function links(ids) {
  if (ids.length <= 3) return joined(ids.map((id) => link(id)));
  const list = h("ul");
  return [list, paged(list, ids, (id) => h("li", {}, link(id)), 10)];
}

function claimDetail(item) {
  const marked = data.papers.some(({ standings }) => Object.hasOwn(standings, item.id));
  const place = item.source && [link(item.source, [item.file, item.line].filter(Boolean).join(":")),
    marked && [" · ", h("a", { href: address({ view: "paper", id: item.id }) }, "show in the paper")]];
  const taints = [item.id, ...edgesOf(item.id, "up").filter((e) => e.relation === "evidence").map((e) => e.from)];
  return [claimSummary(item), taints.slice(0, 10).map((id) => taintNotice(id)), evidenceSection(item), evaluationsSection(item), changesSection(item),
    section("Origin", facts(["Stated in", place], ...origin(item))), lineageSection(item), steeringSection(item), verdictForm(item)];
}

function itemDetail(item) {
  const { sha256, size, start } = item.payload ?? {};
  const citing = edgesOf(item.id, "down").filter((e) => e.relation === "evidence" && claims.has(e.to)).map((e) => claims.get(e.to));
  return [
    title(item.kind, label(item.id), item.status !== "active" && tag(item.status), item.superseded && item.status !== "superseded" && tag("superseded")),
    taintNotice(item.id),
    facts(...origin(item), ["File", item.file && item.file !== label(item.id) && item.file], ["Size", size !== undefined && count(size, "byte")], ["SHA-256", sha256 && h("code", {}, sha256)]),
    lineageSection(item), evaluationsSection(item), changesSection(item),
    section("Content", quoted(start) || (sha256 && faint("Not shown: the page has room for the start of only so many payloads."))),
    section("Cited by", table(citing, [["Standing", (c) => badge(c.standing)], ["Claim", (c) => link(c.id)]], 10)),
    section("Archives", table(item.selections, [["Archive", (s) => s.archive], ["Action", (s) => s.action], ["Reason", (s) => s.reason]], 10)),
    steeringSection(item),
  ];
}

function streamLink(id) {
  const stream = streams.get(id);
  return id && [link(id, stream?.role || id), stream?.agent && ` (${stream.agent})`];
}

function origin(item) {
  const operator = operators.get(item.operator);
  const step = item.operator ? link(item.operator, operator ? `${operator.kind}: ${item.operator}` : item.operator) : "no step of this run: it came from outside";
  return [["Introduced by", streamLink(item.stream)], ["Made by", step], ["Id", h("code", {}, item.id)]];
}

function taintNotice(id) {
  const path = taintPath(id);
  if (!path.length) return false;
  const { taint, tainted_by: source } = items.get(id);
  const steps = path.length > 7 ? [...path.slice(0, 3), "", ...path.slice(-3)] : path;
  return h("div", { class: "taint" },
    h("p", {}, h("strong", {}, source === id ? "Invalidated. " : "Tainted. "), link(source), " was invalidated", taint.by && ` by ${taint.by}`, taint.reason ? `: ${taint.reason}` : "."),
    path.length > 1 && h("p", {}, path[0] !== source && "… → ", joined(steps.map((step) => link(step) || `${count(path.length - 6, "more step")}`), " → ")));
}

function lineageSection(item) {
  const [up, down] = [edgesOf(item.id, "up"), edgesOf(item.id, "down")].map((edges) => edges.filter((e) => e.relation !== "evidence"));
  const absent = (item.unlisted ?? 0) + (item.children ?? 0) - down.length;
  return section("Lineage", lineageGraph(item.id),
    up.length + down.length > 0 && facts(["Made from", links(up.map((e) => e.from))], ["Led to", links(down.map((e) => e.to))]),
    absent > 0 && faint(`Not on this page: ${count(absent, "more link")} to parents or children.`));
}

function evaluationsSection(item) {
  return section("Evaluations", item.evaluations.map((e) =>
    h("div", { class: `evaluation ${e.state}`, "data-id": e.id },
      h("p", {}, e.verdict && [badge(e.verdict), " "], link(e.id, e.evaluator), h("span", { class: "faint" }, ` ${e.version === "person" ? "(a person)" : `version ${e.version}`}`), e.state !== "current" && tag(e.state)),
      e.scores && facts(...Object.entries(e.scores).map(([name, score]) => [name, h("code", {}, score)])),
      e.reason && e.reason !== item.reason ? faint(e.reason) : e.found && faint(`found ${e.found}`))));
}

function changesSection(item) {
  return eventsSection(item.id, [...item.evidence, ...item.evaluations].map(({ id }) => id));
}

function steeringSection(item) {
  return section("Steering", item.steering.map(({ id, by, text }) => h("p", {}, link(id, by), `: “${text}”`)));
}

function operatorDetail(o) {
  const result = Object.entries(o.result ?? {}).map(([name, value]) => [name.replace("_", " "), JSON.stringify(value)]);
  return [title(`operator · ${o.kind}`, o.id, tag(o.status)), facts(
    ["By", streamLink(o.stream)], ["Time", o.time], ["Tool", joined([o.tool?.name, o.tool?.version], " ")],
    ["Parameters", o.params && h("code", {}, o.params)], ["Reason", o.reason], ...result, ["Acted on", links(o.steering ?? [])],
    ["Made", links(data.items.filter(({ operator }) => operator === o.id).map(({ id }) => id))]), eventsSection(o.id)];
}

function instructionDetail(s) {
  return [title("steering", `“${s.text}”`, s.flags.map((flag) => tag(flag))), facts(
    ["By", s.by], ["Time", s.time], ["About", links(s.targets)], ["Acted on by", links(s.operators)], ["Led to", links(s.individuals)], ["Id", h("code", {}, s.id)])];
}

function streamDetail(s) {
  return [title("stream", s.role || s.id), facts(["Agent", s.agent], ["Id", h("code", {}, s.id)],
    ["Operators", links(data.operators.filter(({ stream }) => stream === s.id).map(({ id }) => id))])];
}
