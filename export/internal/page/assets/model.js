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

// The item that a binding or an evaluation belongs to.
export function ownerOf(id) {
  const has = (parts) => parts.some((part) => part.id === id);
  return data.items.find(({ evidence, evaluations }) => has(evidence) || has(evaluations));
}

// Indexed when first asked for, so that a large page opens without it.
let edgeIndex;

function append(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}

function indexEdges() {
  const index = { up: new Map(), down: new Map() };
  const add = (edge) => {
    append(index.up, edge.to, edge);
    append(index.down, edge.from, edge);
  };
  for (const item of data.items) {
    for (const { id, relation, inferred } of item.parents) add({ from: id, to: item.id, relation, inferred });
    const cited = new Set();
    for (const binding of item.evidence.filter(({ state }) => state !== "withdrawn")) {
      for (const { individual } of binding.values) {
        if (!cited.has(individual)) add({ from: individual, to: item.id, relation: "evidence", inferred: binding.inferred });
        cited.add(individual);
      }
    }
  }
  return index;
}

// The edges that lead "up" or "down" from an item: lineage, and from evidence to its claim.
export function edgesOf(id, direction) {
  edgeIndex ??= indexEdges();
  return edgeIndex[direction].get(id) ?? [];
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
