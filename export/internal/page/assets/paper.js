// Shows each manuscript as text, with its numbers marked by standing.
import { badge, count, faint, grouped, h, section, table } from "./dom.js";
import { data } from "./model.js";
import { quoted } from "./quote.js";
import { address, link } from "./route.js";

const worstFirst = ["contradicted", "disputed", "stale", "unsupported", "unverified", "supported"];

export function paperView() {
  return h("section", {}, data.papers.map((paper) => manuscript(paper)));
}

function manuscript(paper) {
  const standings = new Map(Object.entries(paper.standings));
  const unmarked = new Set(standings.keys());

  // The spans of one mark make one link.
  function spans(text = []) {
    const nodes = [];
    text.forEach(({ text: words, style, mark }, i) => {
      if (!mark && text[i - 1]?.mark && words.startsWith("%")) { // it belongs before the mark's shape
        nodes.at(-1).append("%");
        words = words.slice(1);
      }
      const content = ["code", "sup", "sub"].includes(style) ? h(style, {}, words) : words;
      if (mark && mark === text[i - 1]?.mark) {
        nodes.at(-1).append(content);
      } else if (mark) {
        const standing = standings.get(mark);
        unmarked.delete(mark);
        nodes.push(h("a", { class: `mark ${standing}`, href: address({ id: mark }), "data-id": mark, title: standing, "aria-description": standing }, content));
      } else {
        nodes.push(content);
      }
    });
    return nodes;
  }

  const body = paper.blocks.map((block, i) => [
    newHeadings(block, paper.blocks[i - 1]),
    block.rows
      ? h("div", { class: "scroll" }, h("table", {}, block.rows.map((cells) =>
        h("tr", { class: cells[0]?.ruled && "ruled" }, cells.map((cell) => h("td", { colspan: cell.columns }, spans(cell.text)))))))
      : h("p", { class: block.item && "item" }, spans(block.text)),
  ]);
  const all = [...standings.values()];
  const key = worstFirst.filter((s) => all.includes(s)).map((s) => badge(s, `${grouped(all.filter((each) => each === s).length)} ${s}`));
  return h("article", {},
    h("div", { class: "paper-head" }, link(paper.id, paper.path), key),
    paper.lack ? quoted(paper.lack) : faint("Text without a mark was not checked. Formulas are simplified, and figures are not shown."),
    unmarked.size > 0 && section(`${count(unmarked.size, "claim")} that could not be marked in the text`,
      table([...unmarked], [["Standing", (id) => badge(standings.get(id))], ["Claim", (id) => link(id)]], 5)),
    h("div", { class: "paper" }, body));
}

function newHeadings({ headings = [] }, previous) {
  const first = headings.findIndex((text, level) => text !== previous?.headings?.[level]);
  return first >= 0 && headings.slice(first).map((text, i) => h(`h${Math.min(first + i + 2, 4)}`, {}, text));
}
