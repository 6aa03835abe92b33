// What stays in sight above the figures: banners, the list of changes, and the headline metrics.

import { arrange } from "./panel.js";
import { commit, setWith, state } from "./state.js";
import { element } from "./views.js";

/**
 * @typedef {{metric: string, text: string, lead?: boolean, side?: number}} Card
 * @typedef {{name: string, old: string, new: string, isCell: boolean}} Change
 */

/**
 * @param {string} label
 * @param {() => void} act
 * @param {object} [properties]
 * @returns {HTMLButtonElement}
 */
export function button(label, act, properties = {}) {
  const made = element("button", { type: "button", ...properties }, label);
  made.addEventListener("click", act);
  return made;
}

/**
 * Shows a banner in place of any other of its topic.
 * @param {string} topic
 * @param {{title: string, detail?: string, buttons?: HTMLElement[], news?: boolean}} banner news is no fault
 */
export function showBanner(topic, { title, detail, buttons = [], news }) {
  const text = element("div", {}, element(news ? "span" : "b", {}, title), ...(detail ? [element("pre", {}, detail)] : []));
  const made = element("div", { id: `banner-${topic}`, className: news ? "banner news" : "banner" }, text, ...buttons);
  if (news) made.append(button("Close", () => made.remove()));
  const old = document.getElementById(made.id);
  if (old) old.replaceWith(made);
  else document.getElementById("banners").append(made);
}

/** @param {string} topic */
export function hideBanner(topic) {
  document.getElementById(`banner-${topic}`)?.remove();
}

/** @param {Change[]} changes */
export function showChanges(changes) {
  const chips = changes.map(({ name, old, new: now }) => {
    const reset = () => commit({ set: setWith([[name, undefined]]) });
    return button(`${name} ${old || "empty"} → ${now}`, reset, { className: "change", title: "Reset" });
  });
  const all = changes.length > 1 ? [button(`Reset all ${changes.length}`, () => commit({ set: new Map() }))] : [];
  const none = changes.length === 0 ? ["Drag a slider or edit a cell to try a change."] : [];
  document.getElementById("changes").replaceChildren(...all, ...chips, ...none);
}

const holder = document.getElementById("cards");
const caption = element("p");

/** @type {Map<string, HTMLButtonElement>} by metric */
let cards = new Map();

/**
 * @param {string} metric
 * @returns {HTMLButtonElement}
 */
function newCard(metric) {
  // A figure that has a menu of metrics goes back to following the card.
  const others = () => new Map([...state.chosen].filter(([key]) => !key.endsWith("/metric")));
  const card = button("", () => commit({ metric, chosen: others() }), { title: metric });
  card.append(element("span", { className: "name" }, metric), element("b"), element("span", { className: "margin" }), element("span", { className: "difference" }));
  return card;
}

/**
 * @param {string} fight its name
 * @param {Card[]} headlines
 */
export function showCards(fight, headlines) {
  caption.textContent = fight;
  const before = cards;
  cards = new Map(headlines.map(({ metric }) => [metric, before.get(metric) ?? newCard(metric)]));
  for (const { metric, text, lead } of headlines) {
    const card = cards.get(metric);
    const [value] = text.split(/ [±(]/);
    card.ariaPressed = String(lead === true);
    card.querySelector("b").textContent = value;
    card.querySelector(".margin").textContent = text.slice(value.length);
  }
  arrange(holder, [caption, ...cards.values()]);
  markCards("");
}

/** @param {Card[]} differences from the baseline */
export function showDifferences(differences) {
  delete holder.dataset.differences;
  for (const [metric, card] of cards) {
    const { text = "", side = 0 } = differences.find((difference) => difference.metric === metric) ?? {};
    const line = card.querySelector(".difference");
    line.textContent = ["▼ ", "", "▲ "][side + 1] + text;
    line.title = side === 0 ? "No clear change from the baseline" : "A clear change from the baseline";
    line.classList.toggle("clear", side !== 0);
  }
}

/** @param {"" | "waiting" | "stale"} age */
export function markCards(age) {
  holder.className = age;
}

/** The differences come later than the figures above them, and until then are those of an earlier state. */
export function markDifferencesWaiting() {
  holder.dataset.differences = "waiting";
}
