// The address holds the view and the open id, so that each has a link of its own.
import { clip, h } from "./dom.js";
import { label } from "./model.js";

export function route() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { view: fields.get("view"), id: fields.get("id") };
}

// An address with no view keeps the one that is showing.
export function address(fields) {
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

export function go(fields) {
  location.hash = address(fields);
}

export function link(id, text) {
  return id && h("a", { href: address({ id }), title: id }, text ?? clip(label(id), 80));
}
