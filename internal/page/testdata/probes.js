// These run in a report, for browser_test.go. Each returns the faults that it finds.

const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

// choosesEveryPoint takes each section's data, and chooses every one with the mouse and with the keyboard.
export async function choosesEveryPoint(sections) {
  await frames();
  const faults = [];
  for (const [i, section] of document.querySelectorAll("section.views").entries()) {
    const fault = (text) => faults.push(`${section.id}: ${text}`);
    const chosenCell = () => Number(section.querySelector(".choice:not([hidden]) code")?.textContent.match(/--cell (\d+)/)[1] ?? -1);
    const figure = section.querySelector("figure");
    if (!figure) continue;
    const svg = [...figure.querySelectorAll("svg")].find((s) => s.getBoundingClientRect().width > 0);
    const chosen = () => Number(svg.querySelector(".chosen")?.dataset.id);
    const data = sections[i];
    if (data.length === 0) fault("nothing can be chosen");

    // The dots above the first datum are the legend's.
    const top = Math.min(...data.map(({ Top }) => Top));
    for (const dot of svg.querySelectorAll('path[d*="a"][style^="fill"]')) {
      const box = dot.getBBox();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const covers = (d) => x > d.Left - 1 && x < d.Right + 1 && y > d.Top - 1 && y < d.Bottom + 1;
      if (y > top - 2 && !data.some(covers)) fault(`the dot at ${x}, ${y} is no datum`);
    }

    for (const d of data) {
      const place = () => new DOMPoint((d.Left + d.Right) / 2, (d.Top + d.Bottom) / 2).matrixTransform(svg.getScreenCTM());
      if (place().y < 10 || place().y > innerHeight - 10) scrollBy(0, place().y - innerHeight / 2);
      const at = { clientX: Math.round(place().x), clientY: Math.round(place().y), bubbles: true };
      const click = () => document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
      click();
      if (d.ID < 0) { // a remark is read, and yields the click to any row under it
        if (!document.querySelector("#tip p")) fault(`remark ${d.ID} does not show`);
        continue;
      }
      for (let again = 0; again < 12 && chosen() !== d.ID; again++) click(); // points may lie on each other
      if (chosen() !== d.ID || chosenCell() !== d.Cell) fault(`a click on ${JSON.stringify(d)} chose ${chosen()}, in cell ${chosenCell()}`);
    }

    figure.focus();
    const reached = new Map();
    const ids = new Set(data.map(({ ID }) => ID));
    for (const key of ["Home", ...Array(Math.max(ids.size - 1, 0)).fill("ArrowRight")]) {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      reached.set(chosen(), chosenCell());
    }
    for (const d of data) {
      if (!reached.has(d.ID) || (d.ID > 0 && reached.get(d.ID) !== d.Cell)) fault(`the arrow keys miss ${JSON.stringify(d)}`);
    }
  }
  return faults;
}

// clipsNothing unfolds the page, and looks for anything past the edge of the window, of its box or of its figure.
export async function clipsNothing() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const more of document.querySelectorAll(".more:not([hidden])")) more.click();
  await frames();
  await frames();
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const e of document.querySelectorAll("body *:not(option, path, g, rect)")) {
    const box = e.getBoundingClientRect();
    if (box.width === 0) continue;
    const room = e.ownerSVGElement?.getBoundingClientRect() ?? { left: 0, right: width, top: box.top, bottom: box.bottom };
    const outside = box.left < room.left - 1 || box.right > room.right + 1 || box.top < room.top - 1 || box.bottom > room.bottom + 1;
    const overflows = e.matches(".scroll, td, th, p, li, dd, h1, h2, h3") && e.scrollWidth > e.clientWidth + 1;
    if (outside || overflows) faults.push(`${e.closest("section")?.id}: ${e.tagName} ${e.textContent.slice(0, 40)}`);
  }
  return faults;
}

// hasTheme checks that the page and its figures share one background, on which their text stands out.
export function hasTheme(dark) {
  const lightness = (colour) => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 765, 0);
  const paper = getComputedStyle(document.body).backgroundColor;
  const faults = lightness(paper) < 0.5 === dark ? [] : [`the page is ${paper}`];
  for (const svg of document.querySelectorAll("svg")) {
    const [ground, title] = ["path", "text"].map((tag) => getComputedStyle(svg.querySelector(tag)).fill);
    if (ground !== paper || Math.abs(lightness(title) - lightness(paper)) < 0.7) faults.push(`a figure is ${title} on ${ground}`);
  }
  return faults;
}
