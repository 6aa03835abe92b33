// All the controls: the parameters in their groups, the sheets, and the search that narrows both.

import { Control, understood } from "./control.js";
import { Sheet } from "./sheet.js";
import { element } from "./views.js";

/** A Group is the parameters whose names start alike. */
class Group {
  /**
   * @param {string} prefix such as "a.", or nothing
   * @param {import("./control.js").Description[]} members
   */
  constructor(prefix, members) {
    this.name = prefix.slice(0, -1) || "parameters";
    this.controls = members.map((about) => new Control(about, about.name.slice(prefix.length)));
    this.root = element("details", { open: true }, element("summary", {}, this.name), ...this.controls.map(({ root }) => root));
  }

  /** @param {string} search words, each of which must be in a name or its meaning */
  find(search) {
    const words = search.toLowerCase().split(/\s+/);
    for (const { about, root } of this.controls) {
      const text = `${about.name} ${about.doc ?? ""}`.toLowerCase();
      root.hidden = !words.every((word) => text.includes(word));
    }
    this.root.hidden = this.controls.every(({ root }) => root.hidden);
  }

  refresh() {
    for (const control of this.controls) control.refresh();
  }
}

const search = document.getElementById("search");
const holder = document.getElementById("groups");
const nothing = element("p", { className: "note" });

/** @type {(Group | Sheet)[]} */
let parts = [];

async function find() {
  const text = search.value;
  await Promise.all(parts.map((part) => part.find(text)));
  if (text !== search.value) return;
  for (const { root } of parts) root.open ||= text !== "";
  nothing.hidden = parts.some(({ root }) => !root.hidden);
  nothing.textContent = parts.length > 0 ? "No parameter or cell matches." : "These rules have no parameters and read no sheets.";
}

/**
 * @param {Group | Sheet} part
 * @returns {HTMLButtonElement}
 */
function jumpTo({ name, root }) {
  const button = element("button", { type: "button" }, name);
  button.addEventListener("click", () => {
    root.open = true;
    holder.scrollTop = root.offsetTop - holder.offsetTop;
    root.firstElementChild.focus({ preventScroll: true });
  });
  return button;
}

/**
 * Makes the controls anew, and keeps the user's place among them.
 * @param {import("./live.js").Form} form
 */
export async function buildControls(form) {
  const { scrollTop } = holder;
  const focused = holder.contains(document.activeElement) ? document.activeElement : undefined;
  understood.saved = new Map(form.controls.map(({ name, value }) => [name, value]));
  const closed = new Set(parts.filter(({ root }) => !root.open).map(({ name }) => name));
  const byPrefix = Map.groupBy(form.controls, ({ name }) => name.slice(0, name.lastIndexOf(".") + 1));
  const groups = [...byPrefix].map(([prefix, members]) => new Group(prefix, members));
  const sheets = form.sheets.map((about) => new Sheet(about));
  parts = form.hasBuilds ? [...sheets, ...groups] : [...groups, ...sheets];
  for (const { name, root } of parts) root.open = !closed.has(name);
  holder.replaceChildren(...parts.map(({ root }) => root), nothing);
  document.getElementById("jumps").replaceChildren(...(parts.length > 1 ? parts.map(jumpTo) : []));
  await find();
  const isTwin = ({ ariaLabel, type }) => ariaLabel === focused?.ariaLabel && type === focused?.type;
  if (document.activeElement === document.body) [...holder.querySelectorAll("input, select")].find(isTwin)?.focus();
  holder.scrollTop = scrollTop;
}

export function refreshControls() {
  for (const part of parts) part.refresh();
}

search.addEventListener("input", find);
document.getElementById("fold").addEventListener("click", ({ target }) => {
  const folded = document.querySelector("aside").classList.toggle("folded");
  target.ariaExpanded = String(!folded);
  target.textContent = folded ? "Show" : "Hide";
});
