// The dialog that shows one trial as a combat log.

import { listItems } from "./panel.js";
import { ask, Latest } from "./server.js";
import { stateToSend } from "./state.js";
import { element } from "./views.js";

/** @typedef {{heading: string, lines: {at: string, roll?: string, text: string}[], outcome: string[], notes: string[]}} Log */

const dialog = document.getElementById("log");
const content = dialog.querySelector(".content");
const withRolls = dialog.querySelector("input");
const kinds = [...dialog.querySelectorAll(".segments button")];
const request = new Latest();

/** @param {Log} log */
function show(log) {
  const printed = log.lines.filter(({ roll }) => !roll);
  const lines = (withRolls.checked || printed.length === 0 ? log.lines : printed).map(({ at, roll, text }) =>
    element("li", { className: roll && printed.length > 0 ? "roll" : "" }, roll ? `${roll} = ${text}` : text, element("span", {}, at)),
  );
  const silence = printed.length > 0 ? [] : [element("p", { className: "intro" }, "The rules printed nothing, so these are the rolls alone. Whatever they pass to print() shows here.")];
  const outcome = log.outcome.length > 0 ? [element("pre", { className: "outcome", tabIndex: 0 }, log.outcome.join("\n"))] : [];
  const notes = element("ul", { className: "warnings" }, ...listItems(log.notes));
  content.replaceChildren(element("p", {}, log.heading), ...silence, ...outcome, notes, element("ol", {}, ...lines));
  withRolls.disabled = printed.length === 0;
  withRolls.onchange = () => show(log);
}

/**
 * @param {string} kind typical, best or worst; or nothing, to name the trial
 * @param {number} [trial]
 */
export async function openLog(kind, trial = 0) {
  for (const button of kinds) button.ariaPressed = String(button.value === kind);
  content.replaceChildren(element("p", { className: "empty" }, "Playing…"));
  withRolls.onchange = null;
  if (!dialog.open) dialog.showModal();
  const problem = await ask("log", { state: stateToSend(), kind, trial }, { log: show }, request.next());
  if (problem) content.replaceChildren(element("pre", { className: "problem" }, problem.text));
}

for (const button of kinds) button.addEventListener("click", () => openLog(button.value));
dialog.addEventListener("close", () => request.cancel());
