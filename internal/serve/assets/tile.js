// One figure with its selectors and its table. The server has drawn it, with the report's code.

import { understood } from "./control.js";
import { commit, setWith, state } from "./state.js";
import { element, Figure, Table } from "./views.js";

/**
 * @typedef {object} DrawnTile
 * @property {string} heading
 * @property {string} [intro]
 * @property {{name: string, options: string[], chosen: string}[]} [selectors]
 * @property {any} view as views.js reads it
 * @property {Record<string, string>[]} [picks] for each row, the values that make its cell the one fight
 */

export class Tile {
  /** @param {string} key names it in the address */
  constructor(key) {
    this.key = key;
    this.root = document.getElementById("tile").content.firstElementChild.cloneNode(true);
    this.details = this.root.querySelector("details");
    this.pick = this.root.querySelector(".pick");
    this.figure = new Figure(this.root.querySelector("figure"), (id) => this.choose(id));
    this.table = new Table(this.root, (id) => this.choose(id));
    // Fitting a table takes longer than drawing a figure, so one that is folded away waits.
    this.details.addEventListener("toggle", () => this.fillTable());
  }

  /** @param {DrawnTile} drawn */
  show(drawn) {
    const { view, picks } = drawn;
    const isPlain = !view.wide.svg;
    this.drawn = drawn;
    view.replays = picks; // which lets a row be chosen
    this.root.querySelector(".intro").textContent = drawn.intro ?? "";
    this.showSelectors(drawn.selectors ?? []);
    if (isPlain !== this.root.classList.contains("plain")) this.details.open = isPlain;
    this.root.classList.toggle("plain", isPlain);
    this.figure.root.hidden = isPlain;
    this.figure.root.ariaLabel = `${drawn.heading}: a figure. The arrow keys choose its points.`;
    this.figure.show(view);
    this.fillTable();
  }

  fillTable() {
    if (this.details.open && this.table.view !== this.drawn.view) this.table.show(this.drawn.view);
  }

  /**
   * Replaces the menus only if their options differ, so that one which is open stays open.
   * @param {NonNullable<DrawnTile["selectors"]>} selectors
   */
  showSelectors(selectors) {
    const holder = this.root.querySelector(".selectors");
    const shape = JSON.stringify(selectors.map(({ name, options }) => [name, options.toSorted()]));
    if (shape !== this.shape) holder.replaceChildren(...selectors.map((selector) => this.newSelector(selector)));
    this.shape = shape;
    for (const [i, select] of holder.querySelectorAll("select").entries()) select.value = selectors[i].chosen;
  }

  /**
   * @param {{name: string, options: string[]}} selector
   * @returns {HTMLLabelElement}
   */
  newSelector({ name, options }) {
    const select = element("select", {}, ...options.map((option) => new Option(option, option)));
    select.addEventListener("change", () => commit({ chosen: new Map([...state.chosen, [`${this.key}/${name}`, select.value]]) }));
    return element("label", {}, element("span", {}, name), select);
  }

  /**
   * Marks a datum, and offers to set the controls to its cell.
   * @param {number} id
   */
  choose(id) {
    this.figure.mark(id);
    if (this.details.open) this.table.mark(id);
    const values = Object.entries(this.drawn.picks?.[id - 1] ?? {});
    this.pick.hidden = values.length === 0;
    const named = values.map(([name, value]) => `${name} = ${value}`);
    const button = element("button", { type: "button" }, `Set ${named.slice(0, 3).join(", ")}${named.length > 3 ? ", …" : ""}`);
    button.addEventListener("click", () => {
      const resting = new Map([...understood.saved, ...understood.followers]);
      commit({ set: setWith(values.map(([name, value]) => [name, value === resting.get(name) ? undefined : value])) });
      this.pick.hidden = true;
      this.figure.root.focus();
    });
    this.pick.replaceChildren(button);
  }
}
