// A sheet as a grid of boxes, with a slider for the cell that has the focus.

import { Control, fillBox, newBox } from "./control.js";
import { ask, Latest } from "./server.js";
import { state } from "./state.js";
import { element } from "./views.js";

/**
 * @typedef {import("./control.js").Description} Description
 * @typedef {{columns: string[], rows: {name: string, cells: Description[]}[], omitted?: string}} Grid
 */

export class Sheet {
  /** @type {Map<HTMLInputElement, Description>} */
  boxes = new Map();
  request = new Latest();

  /** @param {{stem: string, source: string}} about */
  constructor({ stem, source }) {
    this.name = stem;
    this.table = element("table", { ariaLabel: stem });
    this.note = element("p", { className: "note" });
    this.dial = element("div", { className: "dial" }, element("p", { className: "note" }, "Choose a number to drag it."));
    const summary = element("summary", {}, stem, element("small", {}, source));
    this.root = element("details", { open: true }, summary, element("div", { className: "grid" }, this.table), this.note, this.dial);
    this.table.addEventListener("focusin", ({ target }) => this.choose(target));
    this.table.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * Shows the rows and columns that a search finds. The server does that, since a sheet may have a million rows.
   * @param {string} search
   */
  async find(search) {
    const problem = await ask("rows", { stem: this.name, search }, { grid: (grid) => this.show(grid) }, this.request.next());
    if (problem) this.note.textContent = problem.text;
  }

  /** @param {Grid} grid */
  show({ columns, rows, omitted }) {
    this.boxes.clear();
    const isNumeric = columns.map((_, i) => rows.some(({ cells }) => cells[i].value !== "" && !Number.isNaN(Number(cells[i].value))));
    const widths = columns.map((_, i) => Math.min(14, Math.max(3, ...rows.map(({ cells }) => cells[i].value.length))));
    const heads = columns.map((name, i) => element("th", { scope: "col", title: name, className: isNumeric[i] ? "number" : "" }, name));
    const lines = rows.map(({ name, cells }) => {
      const boxes = cells.map((about, i) => element("td", {}, this.newCell(about, isNumeric[i], widths[i])));
      return element("tr", {}, element("th", { scope: "row", title: name }, name), ...boxes);
    });
    this.table.replaceChildren(element("thead", {}, element("tr", {}, element("th", { ariaLabel: "row" }), ...heads)), element("tbody", {}, ...lines));
    this.note.textContent = omitted ?? "";
    this.root.hidden = rows.length === 0;
    const [first] = this.boxes.keys();
    const touched = [...this.boxes].find(([, about]) => about.name === state.along);
    if (touched) this.choose(touched[0]);
    else if (first) first.tabIndex = 0;
    this.refresh();
  }

  /**
   * @param {Description} about
   * @param {boolean} isNumeric
   * @param {number} width in characters
   * @returns {HTMLInputElement}
   */
  newCell(about, isNumeric, width) {
    const title = about.kind === "fixed" ? "A formula. Change the cells that it reads." : about.value && `${about.value} in the file`;
    const box = Object.assign(newBox(about), { ariaLabel: about.name, className: isNumeric ? "number" : "", title, tabIndex: -1 });
    box.style.width = `${width + 2.5}ch`;
    this.boxes.set(box, about);
    return box;
  }

  /**
   * Gives a cell the slider, and makes it the one at which Tab stops.
   * @param {HTMLInputElement} box
   */
  choose(box) {
    const about = this.boxes.get(box);
    if (!about) return;
    for (const other of this.boxes.keys()) other.tabIndex = other === box ? 0 : -1;
    if (box === document.activeElement) box.select();
    this.control = new Control(about, about.name);
    this.dial.replaceChildren(this.control.root);
  }

  /**
   * The arrows move between cells as in a spreadsheet, unless the caret has somewhere to go.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const box = event.target;
    const isWhole = box.selectionEnd - box.selectionStart === box.value.length;
    const [down, right] = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: isWhole || box.selectionEnd === 0 ? [0, -1] : undefined,
      ArrowRight: isWhole || box.selectionStart === box.value.length ? [0, 1] : undefined,
    }[event.key] ?? [0, 0];
    const cell = box.closest("td");
    const next = this.table.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + right]?.querySelector("input");
    if (!next || next === box || event.shiftKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  }

  refresh() {
    for (const [box, about] of this.boxes) {
      fillBox(box, about);
      box.classList.toggle("changed", state.set.has(about.name));
    }
    this.control?.refresh();
  }
}
