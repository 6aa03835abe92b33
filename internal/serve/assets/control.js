// One parameter or cell, as a slider with its box, a menu, a switch or a box alone.

import { commit, preview, setWith, state } from "./state.js";
import { element } from "./views.js";

/**
 * @typedef {object} Description what the server says of a parameter or a cell
 * @property {string} name
 * @property {"slider" | "menu" | "switch" | "text" | "fixed"} kind
 * @property {string} value in the files
 * @property {string} [doc]
 * @property {string} [origin]
 * @property {boolean} [curved] a curve can be drawn along it
 * @property {string[]} [choices]
 * @property {number} low
 * @property {number} high
 * @property {number} step
 */

/** What the server has made of the files and of the latest state. */
export const understood = {
  /** @type {Map<string, string>} the parameters' values in the files */
  saved: new Map(),
  /** @type {Map<string, string>} the values of formulas and defaults that follow from the edits */
  followers: new Map(),
  /** @type {Map<string, string>} typed values as it read them: 0.25 for 25% */
  values: new Map(),
  /** The setting that it refused. */
  refused: "",
};

/**
 * @param {Description} about
 * @returns {string} its value unless the user gives one
 */
function restingValue(about) {
  return understood.followers.get(about.name) ?? about.value;
}

/**
 * @param {Description} about
 * @returns {string}
 */
export function presentValue(about) {
  return state.set.get(about.name) ?? restingValue(about);
}

/**
 * @param {Description} about
 * @param {string} typed nothing resets it
 * @returns {Partial<import("./state.js").State>} the change to the state
 */
export function giving(about, typed) {
  const text = typed.trim();
  const resets = text === "" || text === restingValue(about);
  return { set: setWith([[about.name, resets ? undefined : text]]), along: about.curved ? about.name : state.along };
}

/**
 * Shows a value in a box, unless the user is in the middle of typing there.
 * @param {HTMLInputElement} box
 * @param {Description} about
 */
export function fillBox(box, about) {
  const value = presentValue(about);
  const isTyping = box === document.activeElement && box.value !== box.defaultValue;
  if (box.defaultValue !== value) box.defaultValue = value;
  if (!isTyping && box.value !== value) box.value = value;
  box.ariaInvalid = understood.refused === about.name ? "true" : null;
}

/**
 * @param {Description} about
 * @returns {HTMLInputElement} a box that sets the value on Enter or on leaving it
 */
export function newBox(about) {
  const box = element("input", { type: "text", autocomplete: "off", spellcheck: false, readOnly: about.kind === "fixed" });
  box.addEventListener("change", () => {
    box.defaultValue = box.value;
    commit(giving(about, box.value));
  });
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") box.value = box.defaultValue;
  });
  return box;
}

let count = 0;

export class Control {
  /**
   * @param {Description} about
   * @param {string} label
   */
  constructor(about, label) {
    this.about = about;
    this.field = this.newField();
    this.field.id = `control-${count++}`;
    this.field.ariaLabel = about.name;
    this.reset = element("button", { type: "button", className: "reset", ariaLabel: `Reset ${about.name}` }, "↺");
    this.reset.addEventListener("click", () => {
      commit(giving(about, ""));
      this.field.focus();
    });
    this.root = element("div", { className: `control ${about.kind}` }, element("label", { htmlFor: this.field.id }, label), this.reset, this.field);
    this.root.dataset.name = about.name;
    if (about.kind === "slider") this.root.append(this.newSlider());
    const assumed = about.origin?.toLowerCase().startsWith("assumed") ? [about.doc ? " · " : "", element("span", { className: "assumed" }, "assumed")] : [];
    if (about.doc || assumed.length > 0) this.root.append(element("p", { title: about.origin ?? "" }, about.doc ?? "", ...assumed));
    this.refresh();
  }

  /** @returns {HTMLInputElement | HTMLSelectElement} */
  newField() {
    const { kind, choices } = this.about;
    if (kind !== "menu" && kind !== "switch") return newBox(this.about);
    const field = kind === "menu" ? element("select", {}, ...choices.map((choice) => new Option(choice, choice))) : element("input", { type: "checkbox" });
    field.addEventListener("change", () => commit(giving(this.about, kind === "menu" ? field.value : String(field.checked))));
    return field;
  }

  /** @returns {HTMLInputElement} */
  newSlider() {
    const { name, low, high, step } = this.about;
    this.slider = element("input", { type: "range", min: low, max: high, step, ariaLabel: name });
    this.slider.addEventListener("input", () => preview(giving(this.about, this.slider.value)));
    this.slider.addEventListener("change", () => commit(giving(this.about, this.slider.value), name));
    return this.slider;
  }

  /** Shows the state's value. */
  refresh() {
    const { name, kind, step } = this.about;
    const value = presentValue(this.about);
    this.root.classList.toggle("changed", state.set.has(name));
    this.reset.title = `Back to ${restingValue(this.about) || "empty"}`;
    if (kind === "switch") this.field.checked = value === "true";
    else if (kind === "menu") this.field.value = value;
    else fillBox(this.field, this.about);
    const number = Number(Number.isNaN(Number(value)) ? understood.values.get(name) : value);
    if (!this.slider || !Number.isFinite(number) || understood.refused === name) return;
    // A typed value may be beyond the slider's ends. It never shrinks again, or it would move under the hand.
    if (number < Number(this.slider.min)) this.slider.min = Number((Math.floor(number / step) * step).toPrecision(12));
    if (number > Number(this.slider.max)) this.slider.max = number;
    this.slider.value = number;
  }
}
