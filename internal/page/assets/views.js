// A view is a figure and its table. This module shows them on any Swingset page, sorts and fits the table,
// and lets a pointer or the keyboard choose a datum. Users' names reach the page only as text.

const shownRows = Number(document.body.dataset.shownRows);
const tip = document.getElementById("tip");

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A spot is the rectangle where a datum was drawn. A positive id is a row of the table, counted
// from 1, and a negative one a remark. Each number comes as the difference from the one before.
function readSpots(lists) {
  const now = [0, 0, 0, 0, 0];
  return (lists[0] ?? []).map((_, i) => {
    for (const [k, list] of lists.entries()) now[k] += list[i];
    const [left, top, right, bottom, id] = now;
    return { left, top, right, bottom, id, x: (left + right) / 2, y: (top + bottom) / 2 };
  });
}

function distance(spot, { x, y }) {
  return Math.hypot(Math.max(spot.left - x, 0, x - spot.right), Math.max(spot.top - y, 0, y - spot.bottom));
}

// nearest returns the spots within reach of a point, the nearest first, as far as they are too close to tell apart.
function nearest(spots, point, reach) {
  const near = spots.filter((spot) => distance(spot, point) <= reach).sort((a, b) => distance(a, point) - distance(b, point));
  const tied = near.filter((spot) => distance(spot, point) <= distance(near[0], point) + 1);
  return tied.filter((spot, i) => tied.findIndex(({ id }) => id === spot.id) === i);
}

// vertical returns the spot that lies most nearly straight above (-1) or below (1) another.
function vertical(spots, from, direction) {
  const cost = (spot) => Math.abs(spot.y - from.y) + 50 * Math.abs(spot.x - from.x);
  const beyond = spots.filter((spot) => spot.id !== from.id && (spot.y - from.y) * direction > 0);
  return beyond.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), beyond[0]);
}

function showTip(contents, { x, y }) {
  tip.replaceChildren(...contents);
  tip.style.left = tip.style.top = "0";
  const { clientWidth, clientHeight } = document.documentElement;
  const beside = (at, size, room) => Math.max(8, at + 16 + size < room ? at + 16 : at - 16 - size);
  const [left, top] = [beside(x, tip.offsetWidth, clientWidth), beside(y, tip.offsetHeight, clientHeight)];
  tip.style.left = `${left + scrollX}px`;
  tip.style.top = `${top + scrollY}px`;
}

export function hideTip() {
  tip.replaceChildren();
  document.querySelector(".pointed")?.remove();
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function outline({ left, top, right, bottom }, attributes) {
  const pad = left === right && top === bottom ? 5 : 0;
  return svgElement("rect", { x: left - pad, y: top - pad, width: right - left + 2 * pad, height: bottom - top + 2 * pad, rx: pad, ...attributes });
}

// A Figure turns the pointer and the arrow keys into the choice of a datum. Each child of its root
// holds the drawing that its class names: wide or narrow.
export class Figure {
  constructor(root, choose) {
    this.root = root;
    this.choose = choose;
    root.addEventListener("pointermove", (event) => this.point(event));
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
    root.addEventListener("blur", hideTip);
  }

  show(view) {
    this.view = view;
    this.chosen = 0;
    this.drawings = [...this.root.children].map((holder) => {
      const width = holder.className;
      holder.innerHTML = view[width].svg ?? "";
      return { holder, svg: holder.firstElementChild, spots: readSpots(view[width].spots) };
    });
  }

  visible() {
    return this.drawings.find(({ holder }) => holder.offsetWidth > 0) ?? this.drawings[0];
  }

  mark(id) {
    this.chosen = id;
    for (const { svg, spots } of this.drawings) {
      svg?.querySelector(".chosen")?.remove();
      svg?.append(svgElement("g", { class: "chosen", "data-id": id }, ...spots.filter((spot) => spot.id === id).map((spot) => outline(spot))));
    }
  }

  describe({ id }) {
    if (id < 0) return element("p", {}, this.view.remarks[-id - 1]);
    const filled = this.view.columns.filter((column) => column.values[id - 1] !== "");
    return element("dl", {}, ...filled.flatMap((column) => [element("dt", {}, column.name), element("dd", {}, column.values[id - 1])]));
  }

  // point describes what is under the pointer, and returns all that a click there could mean.
  // A remark, such as a breakpoint's ring, never hides the row under it: the tip tells of both.
  point(event) {
    hideTip();
    const { svg, spots } = this.visible();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const rows = nearest(spots.filter(({ id }) => id > 0), at, 28);
    const remarks = nearest(spots.filter(({ id }) => id < 0), at, rows.length > 0 ? 4 : 28);
    const under = [...rows, ...remarks];
    if (under.length === 0) return under;
    const row = rows.find(({ id }) => id === this.chosen) ?? rows[0];
    const contents = [...(row ? [row] : []), ...remarks].map((spot) => this.describe(spot));
    if (rows.length > 1) contents.push(element("p", {}, `${rows.length} points lie here. Each click chooses the next.`));
    svg.append(outline(row ?? under[0], { class: "pointed" }));
    showTip(contents, { x: event.clientX, y: event.clientY });
    return rows.length > 0 ? rows : remarks;
  }

  click(event) {
    const under = this.point(event);
    if (under.length === 0) return;
    this.choose(under[(under.findIndex(({ id }) => id === this.chosen) + 1) % under.length].id);
    this.point(event);
  }

  // Left and right pass through every datum, in the order in which they were drawn.
  press(event) {
    if (event.key === "Escape") hideTip();
    const { svg, spots } = this.visible();
    const ids = [...new Set(spots.map(({ id }) => id))];
    const place = ids.indexOf(this.chosen);
    const step = (by) => ids[Math.max(0, Math.min(place < 0 ? 0 : place + by, ids.length - 1))];
    const from = spots.find(({ id }) => id === this.chosen);
    const toward = (direction) => (from ? (vertical(spots, from, direction) ?? from).id : ids[0]);
    const moves = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      ArrowUp: () => toward(-1),
      ArrowDown: () => toward(1),
      Home: () => ids[0],
      End: () => ids.at(-1),
    };
    if (!moves[event.key] || ids.length === 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    hideTip();
    this.choose(moves[event.key]());
    svg.querySelector(".chosen rect").scrollIntoView({ block: "nearest" });
    const spot = spots.find(({ id }) => id === this.chosen);
    showTip([this.describe(spot)], new DOMPoint(spot.x, spot.y).matrixTransform(svg.getScreenCTM()));
  }
}

// Rows without a value come last in either direction.
function sortedRows(column, direction) {
  const keys = column.values.map((text) => (column.numeric ? Number.parseFloat(text.replace(/[<,]/g, "")) : text));
  const compare = column.numeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
  return [...keys.keys()].sort((i, j) => Number.isNaN(keys[i]) - Number.isNaN(keys[j]) || direction * compare(keys[i], keys[j]) || 0);
}

// A Table shows a view's rows, sorts them, and lets one be chosen if it has a cell to replay.
export class Table {
  constructor(section, choose) {
    this.table = section.querySelector("table");
    this.more = section.querySelector(".more");
    this.choose = choose;
    this.table.tHead.addEventListener("click", (event) => this.sort(event.target.closest("th")?.cellIndex));
    this.table.tBodies[0].addEventListener("click", (event) => this.pick(event.target.closest("tr")));
    this.table.tBodies[0].addEventListener("keydown", (event) => this.press(event));
    this.more.addEventListener("click", () => this.draw(this.shown * 10));
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) requestAnimationFrame(() => this.fit());
      width = contentRect.width;
    }).observe(this.table.parentElement);
  }

  show(view) {
    this.view = view;
    this.chosen = 0;
    this.sorted = { column: -1, direction: 1 };
    this.order = [...(view.columns[0]?.values.keys() ?? [])];
    const heading = ({ name, numeric }) => element("th", { scope: "col", className: numeric ? "number" : "" }, element("button", { type: "button" }, name));
    this.table.tHead.rows[0].replaceChildren(...view.columns.map(heading));
    this.draw(shownRows);
  }

  draw(shown) {
    const { columns, flags } = this.view;
    const body = this.table.tBodies[0];
    this.shown = shown;
    body.replaceChildren();
    for (const row of this.order.slice(0, shown)) {
      const line = body.appendChild(element("tr", { className: flags?.[row] ?? "" }));
      for (const { name, numeric, values } of columns) {
        line.appendChild(element("td", { className: numeric ? "number" : "" }, values[row])).dataset.column = name;
      }
    }
    this.more.hidden = shown >= this.order.length;
    this.more.textContent = `Show more of the ${this.order.length} rows`;
    this.mark(this.chosen);
    this.fit();
  }

  // fit takes the first layout in which no column is cut off.
  fit() {
    const room = this.table.parentElement;
    for (const layout of ["", "wrapped", "cards"]) {
      this.table.className = layout;
      if (room.scrollWidth <= room.clientWidth) return;
    }
  }

  // mark shows the chosen row, and makes it the one at which Tab stops.
  mark(id) {
    this.chosen = id;
    if (!this.view.replays) return;
    const lines = [...this.table.tBodies[0].rows];
    const chosen = lines[this.order.indexOf(id - 1)];
    for (const line of lines) {
      line.tabIndex = line === (chosen ?? lines[0]) ? 0 : -1;
      line.ariaCurrent = line === chosen ? "true" : null;
    }
  }

  pick(line) {
    if (!line || !this.view.replays) return;
    this.choose(this.order[line.sectionRowIndex] + 1);
    line.focus();
  }

  press(event) {
    const place = event.target.sectionRowIndex;
    const to = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: this.order.length - 1, Enter: place, " ": place }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to >= this.shown && to < this.order.length) this.draw(Math.max(to + 1, this.shown * 10));
    this.pick(this.table.tBodies[0].rows[to]);
  }

  sort(column) {
    if (column === undefined) return;
    const direction = column === this.sorted.column ? -this.sorted.direction : 1;
    this.sorted = { column, direction };
    this.order = sortedRows(this.view.columns[column], direction);
    for (const heading of this.table.tHead.rows[0].cells) heading.ariaSort = null;
    this.table.tHead.rows[0].cells[column].ariaSort = direction > 0 ? "ascending" : "descending";
    this.draw(this.shown);
  }
}
