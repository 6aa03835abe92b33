// A panel is all that is shown of one subject. Its first section has the leading figure and the sentences.

import { Tile } from "./tile.js";
import { element } from "./views.js";

/**
 * @typedef {object} DrawnPanel
 * @property {string} name
 * @property {string} heading
 * @property {string} status how many trials it rests on
 * @property {boolean} settled
 * @property {import("./server.js").Problem} [problem]
 * @property {string} [verdict]
 * @property {string[]} [findings]
 * @property {string[]} [warnings]
 * @property {import("./tile.js").DrawnTile[]} [tiles]
 */

/**
 * @param {string[]} texts
 * @returns {HTMLLIElement[]}
 */
export function listItems(texts) {
  return texts.map((text) => element("li", {}, text));
}

export class Panel {
  /** @type {Map<string, {tile: Tile, section: HTMLElement}>} by heading */
  tiles = new Map();
  /** @type {HTMLElement[]} the sections after the first */
  further = [];

  /**
   * @param {string} name
   * @param {number} shownFindings how many sentences are not folded away
   */
  constructor(name, shownFindings) {
    this.name = name;
    this.shownFindings = shownFindings;
    this.heading = element("h2");
    this.verdict = element("span", { hidden: true });
    this.warned = element("span", { className: "warned" });
    this.status = element("span", { className: "trials" });
    this.problem = element("pre", { className: "problem" });
    this.empty = element("p", { className: "empty" }, "Playing…");
    this.lead = element("div", {}, this.empty);
    this.findings = element("ul", { className: "findings" });
    this.more = element("details", { hidden: true }, element("summary"), element("ul", { className: "findings" }));
    this.warnings = element("ul", { className: "warnings", ariaLabel: "Warnings" });
    const head = element("div", { className: "head" }, this.heading, this.verdict, this.warned, this.status);
    this.root = element("section", { id: `panel-${name}` }, head, this.problem, this.lead, this.findings, this.more, this.warnings);
  }

  /** @param {"" | "waiting" | "stale"} age whether its figures are of an earlier state, and why */
  mark(age) {
    for (const section of [this.root, ...this.further]) section.className = age;
    if (age === "stale") this.empty.textContent = "There is nothing to draw yet.";
  }

  /** @returns {boolean} */
  isStale() {
    return this.root.className === "stale";
  }

  /** @param {number} percent of the way to its first figures */
  showProgress(percent) {
    this.status.textContent = `Preparing, ${percent}%`;
  }

  /** @param {DrawnPanel} drawn one that has no problem */
  show({ heading, status, settled, verdict, findings = [], warnings = [], tiles = [] }) {
    this.heading.textContent = heading;
    this.status.textContent = status;
    this.problem.textContent = "";
    this.verdict.hidden = !verdict;
    this.verdict.className = `verdict ${settled ? verdict : "provisional"}`;
    this.verdict.textContent = settled ? verdict : `${verdict} so far`;
    this.warned.textContent = ["", "1 warning"][warnings.length] ?? `${warnings.length} warnings`;
    this.warnings.replaceChildren(...listItems(warnings));
    const rest = findings.slice(this.shownFindings);
    this.findings.replaceChildren(...listItems(findings.slice(0, this.shownFindings)));
    this.more.hidden = rest.length === 0;
    this.more.firstChild.textContent = `${rest.length} more`;
    this.more.lastChild.replaceChildren(...listItems(rest));
    this.showTiles(tiles, heading);
    this.mark("");
  }

  /**
   * Keeps each tile that it has already, and so the focus and whatever is unfolded.
   * @param {import("./tile.js").DrawnTile[]} drawn
   * @param {string} subject
   */
  showTiles(drawn, subject) {
    const before = this.tiles;
    this.tiles = new Map(drawn.map(({ heading }) => [heading, before.get(heading) ?? this.newTile(heading)]));
    const [first, ...rest] = this.tiles.values();
    arrange(this.lead, first ? [first.tile.root] : []);
    for (const { tile, section } of rest) {
      section.querySelector(".trials").textContent = subject;
      arrange(section, [section.firstChild, tile.root]);
    }
    this.further = rest.map(({ section }) => section);
    for (const one of drawn) this.tiles.get(one.heading).tile.show(one);
  }

  /**
   * @param {string} heading
   * @returns {{tile: Tile, section: HTMLElement}}
   */
  newTile(heading) {
    const head = element("div", { className: "head" }, element("h2", {}, heading), element("span", { className: "trials" }));
    return { tile: new Tile(`${this.name}/${heading}`), section: element("section", {}, head) };
  }
}

/**
 * Gives a parent those children, without moving any that is in its place. Moving one would take its focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const old of [...parent.children]) {
    if (!children.includes(old)) old.remove();
  }
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}
