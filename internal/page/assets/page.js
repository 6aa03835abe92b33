// Every view was drawn beforehand. This script swaps them, offers their trials for replay, and prints them.

import { element, Figure, Table } from "./views.js";

const printedRows = Number(document.body.dataset.printedRows);

// Data comes as gzipped JSON in base 64.
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const cellNames = await unpack(document.body.dataset.cells);

function commandLine({ label, line }) {
  return element("p", {}, element("span", {}, label), element("code", {}, line), element("button", { type: "button" }, "Copy"));
}

// A Section shows the view that its selectors pick, and keeps its figure, table and commands on the same datum.
class Section {
  constructor(root) {
    this.root = root;
    this.packed = JSON.parse(root.querySelector("script").textContent);
    this.selects = [...root.querySelectorAll("select")];
    const choose = (id) => this.choose(id);
    this.table = new Table(root, choose);
    this.figure = root.querySelector("figure") && new Figure(root.querySelector("figure"), choose);
    root.addEventListener("change", () => this.load());
  }

  selected() {
    return this.selects.reduce((index, select) => index * select.length + select.selectedIndex, 0);
  }

  async load() {
    const index = this.selected();
    const view = await unpack(this.packed[index]);
    if (index !== this.selected()) return;
    this.view = view;
    this.figure?.show(view);
    this.table.show(view);
    this.root.querySelector(".own").replaceChildren(...(view.commands ?? []).map(commandLine));
    this.offer(view.replays?.chosen);
    const settings = this.selects.filter(({ length }) => length > 1).map((select) => `${select.previousElementSibling.textContent}: ${select.value}`);
    this.root.querySelector(".slice").textContent = settings.join(" · ");
  }

  choose(id) {
    this.figure?.mark(id);
    this.table.mark(id);
    if (id > 0) this.offer(id - 1);
  }

  // offer shows the commands that replay a row's cell.
  offer(row) {
    const { replays } = this.view;
    const panel = this.root.querySelector(".choice");
    const cell = replays?.cells[row] ?? -1;
    panel.hidden = cell < 0;
    if (panel.hidden) return;
    const commands = replays.offers[replays.offered[row]].map(({ label, flags }) => ({ label, line: replays.command + cell + flags }));
    panel.querySelector("h3").textContent = cellNames[cell];
    panel.querySelector(".commands").replaceChildren(...commands.map(commandLine));
  }

  // unfold shows every row for a printout, and returns the function that undoes it.
  // A very long table behind a figure prints only if it was opened, and otherwise says so.
  unfold() {
    const { shown, order } = this.table;
    const details = this.root.querySelector("details") ?? { open: true };
    const wasOpen = details.open;
    const note = this.root.querySelector(".unprinted");
    details.open = wasOpen || order.length <= printedRows;
    note.hidden = details.open;
    note.textContent = `This figure's table has ${order.length} rows. To print them, open "The numbers" first.`;
    if (details.open) this.table.draw(order.length);
    return () => {
      details.open = wasOpen;
      this.table.draw(shown);
    };
  }
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code); // so that Ctrl-C works where the clipboard is refused
  const copied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Ctrl-C";
  setTimeout(() => button.replaceChildren("Copy"), 2000);
}

const sections = [...document.querySelectorAll("section.views")].map((root) => new Section(root));
await Promise.all(sections.map((section) => section.load()));
document.addEventListener("click", ({ target }) => target.matches(".commands button") && copy(target));

let refold = [];
addEventListener("beforeprint", () => {
  if (document.body.classList.contains("printing")) return;
  document.body.classList.add("printing");
  refold = sections.map((section) => section.unfold());
  for (const details of document.querySelectorAll("#findings details:not([open])")) {
    details.open = true;
    refold.push(() => details.removeAttribute("open"));
  }
});
addEventListener("afterprint", () => {
  document.body.classList.remove("printing");
  for (const undo of refold.splice(0)) undo();
});
document.body.classList.add("ready");
