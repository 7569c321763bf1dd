// The keyboard: walks the claims, gives verdicts and changes views.
import { facts, h } from "./dom.js";
import { go, route } from "./route.js";
import { beginVerdict, saveVerdicts, verdictKeys } from "./verdicts.js";

// Opens the next or previous claim of the view, as it is filtered. It reports whether there was one.
export function walk(step) {
  const ids = [...new Set([...document.querySelectorAll("#views > :not([hidden]) [data-id]:not([hidden])")].map(({ dataset }) => dataset.id))];
  const at = ids.indexOf(route().id);
  const id = ids[at < 0 ? 0 : at + step];
  if (id) go({ view: route().view, id });
  return Boolean(id);
}

export function keyHelp() {
  const keys = (...names) => names.map((name) => h("kbd", {}, name));
  const dialog = h("dialog", { "aria-label": "Keys" }, h("h2", {}, "Keys"), facts(
    [keys("j", "k"), "next and previous claim"], [keys("p", "f", "i"), "pass, fail or inconclusive; type your grounds, then Enter"],
    [keys("s"), "save the verdicts as a file"], [keys("/"), "search"], [keys("1", "2", "…"), "change the view"], [keys("Esc"), "leave a field, or close the detail"]),
  h("button", { click: () => dialog.close() }, "Close"));
  document.body.append(dialog);
  return h("button", { class: "keys", click: () => dialog.showModal() }, "Keys ", keys("?"));
}

export function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (target.matches("input:not([type=radio]), select")) {
    if (key === "Escape") target.blur();
    if (key !== "Enter" || target.name !== "by" || target.form.elements.reason.value) return;
    event.preventDefault();
    target.form.elements.reason.focus();
    return;
  }
  const tab = /^[1-9]$/.test(key) && document.querySelectorAll("#tabs > a")[key - 1];
  const action = (tab && (() => tab.click())) || (verdictKeys[key] && (() => beginVerdict(verdictKeys[key]))) || {
    j: () => walk(1),
    k: () => walk(-1),
    s: saveVerdicts,
    "/": () => document.querySelector("#views > :not([hidden]) input[type=search]")?.focus(),
    "?": () => document.querySelector("dialog").showModal(),
    Escape: () => go({ view: route().view }),
  }[key];
  if (action) {
    event.preventDefault();
    action();
  }
}
