// Puts the page together, and shows what its address names.
import { claimsView } from "./claims.js";
import { detail } from "./detail.js";
import { h } from "./dom.js";
import { historyView } from "./history.js";
import { integrityView } from "./integrity.js";
import { itemsView } from "./items.js";
import { keyHelp, onKey, walk } from "./keys.js";
import { data } from "./model.js";
import { paperView } from "./paper.js";
import { address, route } from "./route.js";
import { searchView } from "./search.js";
import { verdictTray } from "./verdicts.js";

// The views that this run has something for. The page opens on the first; each is drawn when it is first shown.
function availableViews() {
  const { claims: final, search, damaged } = data.review;
  const claimsTab = { name: "claims", title: "Claims", draw: claimsView };
  const searchTab = search && { name: "search", title: "Search", draw: searchView };
  const sound = [...(final.length ? [claimsTab] : [searchTab, claimsTab]),
    data.papers.length > 0 && { name: "paper", title: "Paper", draw: paperView }, final.length > 0 && searchTab,
    { name: "history", title: "History", draw: historyView }, { name: "items", title: "Items", draw: itemsView }];
  return [...(damaged ? [] : sound), { name: "integrity", title: "Integrity", draw: integrityView }].filter(Boolean);
}

export function start() {
  const views = availableViews();
  const [tabs, main, pane] = ["tabs", "views", "detail"].map((id) => document.getElementById(id));
  let current = views[0];
  let opened;

  function show() {
    const { view, id } = route();
    const previous = current;
    current = views.find(({ name }) => name === view) ?? current;
    if (location.hash) history.replaceState(null, "", address({ view: current.name, id }));
    current.element ??= current.draw();
    if (!current.element.isConnected) main.append(current.element);
    for (const element of main.children) element.hidden = element !== current.element;
    for (const each of views) each.tab.ariaCurrent = each === current ? "page" : null;
    if (current !== previous) scrollTo(0, 0);
    showDetail(id);
  }

  function showDetail(id) {
    const named = (root, wanted) => (wanted ? [...root.querySelectorAll(`[data-id="${CSS.escape(wanted)}"]`)] : []);
    pane.hidden = !id;
    pane.replaceChildren(id ? h("div", {}, h("a", { class: "close", href: address({ view: current.name }) }, "Close"), detail(id)) : "");
    pane.scrollTop = 0;
    for (const old of main.querySelectorAll(".open")) old.classList.remove("open");
    for (const element of [...named(main, id), ...named(pane, id)]) element.classList.add("open");
    // Opening or closing the detail changes the view's width, so find the place again.
    const [place] = named(current.element, id ?? opened);
    place?.scrollIntoView({ block: current.name === "paper" ? "center" : "nearest" });
    named(pane, id)[0]?.scrollIntoView({ block: "nearest" });
    (id ? pane : place?.querySelector("a") ?? place)?.focus({ preventScroll: true });
    opened = id;
  }

  for (const view of views) view.tab = h("a", { href: address({ view: view.name }) }, view.title);
  tabs.append(...views.map(({ tab }) => tab), verdictTray(), keyHelp());
  tabs.hidden = false;
  window.addEventListener("hashchange", show);
  document.addEventListener("keydown", onKey);
  pane.addEventListener("judged", () => (current.element.querySelector(".open") && walk(1)) || show());
  show();
}
