// Takes a reviewer's verdicts, keeps them in the browser, and saves them as events for `claimwalk record`.
import { badge, count, faint, h } from "./dom.js";
import { data, items } from "./model.js";

export const verdictKeys = { p: "pass", f: "fail", i: "inconclusive" };

// For each claim: {verdict, reason, saved, events}. The events are fixed when the verdict
// is given, ids and time included, so that recording them again adds nothing.
let given = new Map();
let reviewer = "";
let tray;

function storageKey() {
  return `claimwalk verdicts ${data.review.run} ${data.review.integrity.head}`;
}

export function verdictTray() {
  try {
    const kept = JSON.parse(localStorage.getItem(storageKey())) ?? { reviewer: "", given: [] };
    [reviewer, given] = [kept.reviewer, new Map(kept.given)];
  } catch {
    // Storage may be forbidden; there is then nothing to restore.
  }
  tray = h("div", { class: "tray", role: "status" });
  showVerdicts();
  return tray;
}

function keepVerdicts() {
  try {
    localStorage.setItem(storageKey(), JSON.stringify({ reviewer, given: [...given] }));
  } catch {
    // Only the open page has them now, so ask before it closes.
    window.onbeforeunload = [...given.values()].some(({ saved }) => !saved) ? (event) => event.preventDefault() : null;
  }
  showVerdicts();
}

function showVerdicts() {
  const unsaved = [...given.values()].some(({ saved }) => !saved);
  tray.hidden = given.size === 0;
  tray.replaceChildren(
    h("span", { class: "faint" }, unsaved ? "Not saved" : ["Next: ", h("code", {}, "claimwalk record RUN verdicts.jsonl")]),
    h("button", { id: "save", class: unsaved && "primary", click: saveVerdicts }, `Save ${count(given.size, "verdict")}`));
  for (const old of document.querySelectorAll("#claims .yours")) old.remove();
  for (const row of document.querySelectorAll("#claims tbody tr")) {
    if (given.has(row.dataset.id)) row.cells[0].append(h("small", { class: "yours" }, `you: ${given.get(row.dataset.id).verdict}`));
  }
}

export function saveVerdicts() {
  if (!given.size) return;
  const lines = [...given.values()].flatMap(({ events }) => events.map((event) => `${JSON.stringify(event)}\n`));
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  h("a", { href, download: "verdicts.jsonl" }).click();
  for (const verdict of given.values()) verdict.saved = true;
  keepVerdicts();
}

function passable(item) {
  return item.evidence.filter(({ state, relation }) => state === "active" && relation === "supports").map(({ id }) => id);
}

// A pass names each binding, so that it cannot cover evidence recorded since this page was written.
// Other verdicts are on the whole claim. A change of mind must replace both sorts.
function verdictEvents(item, verdict, reason, again) {
  const token = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const whole = verdict === "pass" ? { verdict: "inconclusive", reason: "Replaced by a verdict on each binding." } : { verdict, reason };
  const parts = [...(verdict !== "pass" || again ? [whole] : []),
    ...(verdict === "pass" || again ? passable(item).map((evidence) => ({ evidence, verdict, reason })) : [])];
  return parts.map((part, i) => ({
    type: "fitness", id: `review/${token}/${i + 1}`, time: new Date().toISOString(), target: item.id,
    evaluator: { name: reviewer, version: "person" }, ...part,
  }));
}

function give(id, verdict, reason) {
  const [item, earlier] = [items.get(id), given.get(id)];
  const again = Boolean(earlier?.saved || earlier?.again) || item.evaluations.some(({ evaluator }) => evaluator === reviewer);
  given.set(id, { verdict, reason, again, saved: false, events: verdictEvents(item, verdict, reason, again) });
  keepVerdicts();
}

export function verdictForm(item) {
  const mine = given.get(item.id);
  const name = h("input", { name: "by", value: reviewer, required: true, pattern: "(?!\\s*claimwalk/).*\\S.*", title: "A name, which does not start with claimwalk/", placeholder: "Your name", "aria-label": "Your name" });
  const reason = h("input", { name: "reason", value: mine?.reason, required: true, pattern: ".*\\S.*", placeholder: "Your grounds", "aria-label": "Your grounds", autocomplete: "off" });
  const choices = Object.entries(verdictKeys).map(([key, verdict]) => h("label", {},
    h("input", { type: "radio", name: "verdict", value: verdict, required: true, checked: mine?.verdict === verdict, disabled: verdict === "pass" && !passable(item).length }),
    badge(verdict), h("kbd", {}, key)));
  const form = h("form", { class: "verdict", "aria-label": "Your verdict", submit },
    h("div", { class: "choices" }, choices, mine && h("button", { type: "button", click: drop }, "Discard")),
    h("div", { class: "grounds" }, name, reason, h("button", { class: "primary" }, mine ? "Change" : "Give verdict")),
    !passable(item).length && faint("It cannot be passed without active supporting evidence."));

  function submit(event) {
    event.preventDefault();
    reviewer = name.value.trim().toWellFormed();
    give(item.id, form.elements.verdict.value, reason.value.trim().toWellFormed());
    form.dispatchEvent(new Event("judged", { bubbles: true }));
  }

  function drop() {
    given.delete(item.id);
    keepVerdicts();
    form.replaceWith(verdictForm(item));
  }

  return form;
}

// Picks a verdict in the open claim's form, and moves on to the first thing left to type.
export function beginVerdict(verdict) {
  const form = document.querySelector("form.verdict");
  const choice = form?.querySelector(`[value="${verdict}"]:enabled`);
  if (!choice) return;
  choice.checked = true;
  form.elements[form.elements.by.value ? "reason" : "by"].focus();
}
