// Indexes the page's data. Every answer in it was worked out when the page was written.

export const data = JSON.parse(document.getElementById("data").textContent);

function byID(rows) {
  return new Map(rows.map((row) => [row.id, row]));
}

export const items = byID(data.items);
export const claims = byID([...data.review.claims, ...data.set_aside]);
export const operators = byID(data.operators);
export const events = byID(data.events);
export const streams = byID(data.streams);
export const instructions = byID(data.steering);

// The item that each binding and evaluation belongs to.
export const owners = new Map();

const edges = { up: new Map(), down: new Map() };

function append(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}

function addEdge(edge) {
  append(edges.up, edge.to, edge);
  append(edges.down, edge.from, edge);
}

for (const item of data.items) {
  for (const { id, relation, inferred } of item.parents) addEdge({ from: id, to: item.id, relation, inferred });
  for (const { id } of [...item.evidence, ...item.evaluations]) owners.set(id, item);
  const cited = new Set();
  for (const binding of item.evidence.filter(({ state }) => state !== "withdrawn")) {
    for (const { individual } of binding.values) {
      if (!cited.has(individual)) addEdge({ from: individual, to: item.id, relation: "evidence", inferred: binding.inferred });
      cited.add(individual);
    }
  }
}

// The edges that lead "up" or "down" from an item: lineage, and from evidence to its claim.
export function edgesOf(id, direction) {
  return edges[direction].get(id) ?? [];
}

// What a person would call an item.
export function label(id) {
  const item = items.get(id);
  return item?.text || (item?.kind === "program" ? item.name : item?.file || item?.name) || events.get(id)?.text || id;
}

// The items from an invalidated one down to this one, as far as the page holds them.
export function taintPath(id) {
  const path = [];
  for (let at = id; at && (items.get(at)?.taint || path.length); at = items.get(at)?.taint?.via) path.push(at);
  return path.toReversed();
}

export function failed(item) {
  return item.evaluations.some(({ state, verdict }) => state === "current" && verdict === "fail");
}
