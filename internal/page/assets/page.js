"use strict";
// Every view was drawn beforehand. This script swaps them, sorts their tables and
// shows values on hover. Users' names reach the page only as text.

const shownRows = Number(document.body.dataset.shownRows);
const tip = document.getElementById("tip");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A view is gzipped JSON in base 64.
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const view = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  for (const list of [...view.wide.spots, ...view.narrow.spots]) {
    for (let i = 1; list && i < list.length; i++) list[i] += list[i - 1];
  }
  return view;
}

// Rows without a value come last in either direction.
function sortedRows(column, direction) {
  const keys = column.values.map((text) => (column.numeric ? parseFloat(text.replaceAll(",", "")) : text));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = column.numeric ? (a, b) => a - b : collator.compare;
  return [...keys.keys()].sort((i, j) =>
    Number.isNaN(keys[i]) - Number.isNaN(keys[j]) || direction * compare(keys[i], keys[j]) || 0);
}

// nearestSpot returns the place in the lists of the spot under or near (x, y), or -1.
function nearestSpot([left, top, right, bottom], x, y) {
  let nearest = -1;
  let least = 28;
  for (let i = 0; left && i < left.length; i++) {
    const distance = Math.hypot(Math.max(left[i] - x, 0, x - right[i]), Math.max(top[i] - y, 0, y - bottom[i]));
    if (distance <= least) [nearest, least] = [i, distance];
  }
  return nearest;
}

function hideTip() {
  tip.hidden = true;
  document.querySelector(".marker")?.remove();
}

function showTip(content, event) {
  tip.replaceChildren(content);
  tip.style.left = tip.style.top = "0";
  tip.hidden = false;
  const { clientWidth, clientHeight } = document.documentElement;
  const beside = (at, size, room) => Math.max(8, at + 16 + size < room ? at + 16 : at - 16 - size);
  const [left, top] = [beside(event.clientX, tip.offsetWidth, clientWidth), beside(event.clientY, tip.offsetHeight, clientHeight)];
  tip.style.left = `${left}px`;
  tip.style.top = `${top}px`;
}

function mark(svg, left, top, right, bottom) {
  const marker = document.createElementNS(svg.namespaceURI, "rect");
  const pad = left === right && top === bottom ? 4 : 0;
  const shape = { class: "marker", x: left - pad, y: top - pad, width: right - left + 2 * pad, height: bottom - top + 2 * pad, rx: pad };
  for (const [name, value] of Object.entries(shape)) marker.setAttribute(name, value);
  svg.append(marker);
}

class Section {
  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.packed = JSON.parse(this.find("script").textContent);
    this.selects = [...root.querySelectorAll("select")];
    this.ready = this.load(false);
    const onceReady = (selector, type, handle) =>
      this.find(selector)?.addEventListener(type, (event) => this.ready.then(() => handle(event)));

    root.addEventListener("change", () => (this.ready = this.load(true)));
    onceReady("thead", "click", (event) => this.sort(event.target.closest("th")?.cellIndex));
    onceReady("tbody", "click", (event) => this.offerReplay(this.order[event.target.closest("tr")?.sectionRowIndex]));
    onceReady(".more", "click", () => this.drawTable(this.shown * 10));
    onceReady("figure", "pointermove", (event) => this.hover(event));
    onceReady("figure", "click", (event) => this.offerReplay(this.hover(event)));
    this.find("figure")?.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
  }

  chosen() {
    return this.selects.reduce((index, select) => index * select.length + select.selectedIndex, 0);
  }

  async load(redraw) {
    const index = this.chosen();
    const view = await unpack(this.packed[index]);
    if (index !== this.chosen()) return;
    this.view = view;
    this.sorted = { column: -1, direction: 1 };
    this.order = [...(view.columns[0]?.values.keys() ?? [])];
    this.shown = shownRows;
    if (!redraw) return;
    for (const width of ["wide", "narrow"]) {
      if (view[width].svg) this.find(`.${width}`).innerHTML = view[width].svg;
    }
    this.drawCommands(view.commands ?? []);
    this.drawHeader();
    this.drawTable(shownRows);
  }

  drawCommands(commands) {
    this.find(".commands").replaceChildren(
      ...commands.map(({ label, line }) => element("p", "", element("span", "", label), element("code", "", line))));
  }

  offerReplay(row) {
    if (row === undefined || !this.view.replay) return;
    const cell = this.view.columns.at(-1).values[row];
    const fill = (text) => text.replace("\0", cell);
    this.drawCommands(this.view.replay.map(({ label, line }) => ({ label: fill(label), line: fill(line) })));
  }

  drawHeader() {
    this.find("thead tr").replaceChildren(...this.view.columns.map(({ name, numeric }) =>
      Object.assign(element("th", numeric ? "number" : "", element("button", "", name)), { scope: "col" })));
  }

  drawTable(shown) {
    const { columns, flags } = this.view;
    const body = this.find("tbody");
    this.shown = shown;
    body.replaceChildren();
    for (const row of this.order.slice(0, shown)) {
      body.append(element("tr", flags?.[row], ...columns.map((c) => element("td", c.numeric ? "number" : "", c.values[row]))));
    }
    const more = this.find(".more");
    more.hidden = shown >= this.order.length;
    more.textContent = `Show more of the ${this.order.length} rows`;
  }

  sort(column) {
    if (column === undefined) return;
    const direction = column === this.sorted.column ? -this.sorted.direction : 1;
    this.sorted = { column, direction };
    this.order = sortedRows(this.view.columns[column], direction);
    for (const th of this.find("thead tr").cells) {
      if (th.cellIndex === column) th.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      else th.removeAttribute("aria-sort");
    }
    this.drawTable(this.shown);
  }

  // hover describes what is under the pointer, and returns its row if it has one.
  hover(event) {
    hideTip();
    const svg = event.target.closest("svg");
    if (!svg?.isConnected) return undefined;
    const { spots } = this.view[svg.parentElement.className];
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const spot = nearestSpot(spots, x, y);
    if (spot < 0) return undefined;
    const [left, top, right, bottom, id] = spots.map((list) => list[spot]);
    mark(svg, left, top, right, bottom);
    if (id < 0) {
      showTip(this.view.remarks[-id - 1], event);
      return undefined;
    }
    const filled = this.view.columns.filter((c) => c.values[id - 1] !== "");
    showTip(element("dl", "", ...filled.flatMap((c) => [element("dt", "", c.name), element("dd", "", c.values[id - 1])])), event);
    return id - 1;
  }
}

document.querySelectorAll("section.views").forEach((root) => new Section(root));
addEventListener("scroll", hideTip, { passive: true });
