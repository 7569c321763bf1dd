// Draws the lineage around one item: what it comes from above, what it leads to below.
import { clip, faint, grouped, h, svg } from "./dom.js";
import { edgesOf, items, label, taintPath } from "./model.js";
import { address } from "./route.js";

const box = { width: 148, height: 40, across: 12, down: 26 };
const reach = { up: 3, down: 2, across: 3 };

export function lineageGraph(id) {
  const trail = new Set([id, ...edgesOf(id, "up").filter((e) => e.relation === "evidence").map((e) => e.from)].slice(0, 10).flatMap((each) => taintPath(each)));
  const seen = new Set([id]);
  const rows = [...generations(id, "up", seen, trail).toReversed(), { ids: [id] }, ...generations(id, "down", seen, trail)];
  if (rows.length === 1) return false;

  const width = reach.across * (box.width + box.across) - box.across + 4;
  const places = new Map();
  const notes = [];
  let y = 2;
  for (const { ids, more } of rows) {
    const left = (width - ids.length * (box.width + box.across) + box.across) / 2;
    if (more && !ids.length) notes.push(svg("text", { class: "note", x: width / 2, y: y + 10, "text-anchor": "middle" }, `⋮ ${grouped(more)} more beyond`));
    else if (more) notes.push(svg("text", { class: "note", x: width - 2, y: y + box.height + 13, "text-anchor": "end" }, `and ${grouped(more)} more`));
    ids.forEach((each, i) => places.set(each, { x: left + i * (box.width + box.across), y }));
    y += ids.length ? box.height + box.down : 20;
  }
  const edges = [...places.keys()].flatMap((each) => edgesOf(each, "up").filter((e) => places.has(e.from)));
  const kinds = new Set(edges.flatMap((e) => edgeKinds(e, trail)));
  const height = rows.at(-1).ids.length ? y - box.down + (rows.at(-1).more ? 18 : 2) : y;
  const key = [kinds.has("evidence") && "dashed: cited as evidence", kinds.has("inferred") && "dotted: inferred", kinds.has("tainted") && "thick: the path of a taint"];
  return h("figure", {},
    svg("svg", { class: "graph", viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Lineage, from top to bottom" },
      edges.map((e) => curve(e, places, trail)), notes, [...places].map(([each, place]) => node(each, place, each === id))),
    key.some(Boolean) && faint(key.filter(Boolean).join(" · ")));
}

// Each generation keeps its first few items, those on the path of a taint before any other.
function generations(id, direction, seen, trail) {
  const rows = [];
  for (let front = [id]; front.length; ) {
    const next = [...new Set(front.flatMap((each) => edgesOf(each, direction).map((e) => (direction === "up" ? e.from : e.to))))].filter((each) => !seen.has(each));
    const room = rows.length < reach[direction] ? reach.across : 0;
    front = next.toSorted((a, b) => trail.has(b) - trail.has(a)).slice(0, room);
    for (const each of front) seen.add(each);
    if (next.length) rows.push({ ids: front, more: next.length - front.length });
  }
  return rows;
}

function edgeKinds({ from, to, relation, inferred }, trail) {
  const tainted = trail.has(from) && (relation === "evidence" || items.get(to)?.taint?.via === from);
  return [relation === "evidence" && "evidence", inferred && "inferred", tainted && "tainted"].filter(Boolean);
}

function curve(edge, places, trail) {
  const [from, to] = [places.get(edge.from), places.get(edge.to)];
  const [x1, y1, x2] = [from.x + box.width / 2, from.y + box.height, to.x + box.width / 2];
  // An edge that skips a generation bows out, so as not to hide behind the box between.
  const bow = to.y - y1 > box.down + 1 && x1 === x2 ? box.width * 0.8 : 0;
  const d = `M${x1} ${y1}C${x1 + bow} ${y1 + box.down * 0.7} ${x2 + bow} ${to.y - box.down * 0.7} ${x2} ${to.y}`;
  return svg("path", { class: ["edge", ...edgeKinds(edge, trail)].join(" "), d }, svg("title", {}, edge.relation));
}

function node(id, { x, y }, current) {
  const item = items.get(id);
  const state = item?.status === "invalidated" ? "invalidated" : item?.standing || (item?.taint && "tainted") || (item?.superseded && "superseded");
  const name = label(id);
  return svg("a", { href: address({ id }), class: `node ${state || ""} ${current ? "current" : ""}`, transform: `translate(${x} ${y})` },
    svg("title", {}, `${name}\n${id}`),
    svg("rect", { width: box.width, height: box.height, rx: 5 }),
    svg("text", { x: 9, y: 17 }, name === item?.file && name.length > 22 ? `…${name.slice(-21)}` : clip(name, 22)),
    svg("text", { x: 9, y: 32, class: "note" }, clip([item?.kind ?? "not on this page", state].filter(Boolean).join(" · "), 25)));
}
