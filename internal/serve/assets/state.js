// What the user has changed. It is kept in the address, after the #, so that reload, Back and a second tab work.

/**
 * @typedef {object} State
 * @property {Map<string, string>} set the values given to parameters and cells
 * @property {string} along the parameter last touched
 * @property {string} metric the one last chosen
 * @property {boolean | null} exact null leaves it to the study
 * @property {{edition: string, set: Map<string, string>} | null} baseline
 * @property {Map<string, string>} chosen the options of figures' selectors
 */

/** @returns {State} */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} prefix */
  const group = (prefix) => new Map([...fields].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]));
  return {
    set: group("set."),
    along: fields.get("along") ?? "",
    metric: fields.get("metric") ?? "",
    exact: fields.has("exact") ? fields.get("exact") === "true" : null,
    baseline: fields.has("baseline") ? { edition: fields.get("baseline"), set: group("baseline.") } : null,
    chosen: group("show."),
  };
}

/**
 * @param {State} from
 * @returns {string}
 */
function addressOf({ set, along, metric, exact, baseline, chosen }) {
  const fields = new URLSearchParams();
  for (const [name, value] of set) fields.set(`set.${name}`, value);
  if (along) fields.set("along", along);
  if (metric) fields.set("metric", metric);
  if (exact !== null) fields.set("exact", String(exact));
  if (baseline) fields.set("baseline", baseline.edition);
  for (const [name, value] of baseline?.set ?? []) fields.set(`baseline.${name}`, value);
  for (const [key, option] of chosen) fields.set(`show.${key}`, option);
  return `#${fields}`;
}

export const state = readAddress();

/** It has the event "change" whenever the state does. */
export const changes = new EventTarget();

/**
 * Changes the state without a step in the history, as in the middle of a drag.
 * @param {Partial<State>} parts
 */
export function preview(parts) {
  Object.assign(state, parts);
  changes.dispatchEvent(new Event("change"));
}

let latest = { topic: "", at: 0 };

/**
 * Changes the state, and makes that a step for Back to undo.
 * @param {Partial<State>} parts
 * @param {string} [topic] quick changes with one topic, such as presses of an arrow key, are one step
 */
export function commit(parts, topic = "") {
  preview(parts);
  const address = addressOf(state);
  if (address === (location.hash || "#")) return;
  const continues = topic !== "" && topic === latest.topic && performance.now() - latest.at < 500;
  history[continues ? "replaceState" : "pushState"](null, "", address);
  latest = { topic, at: performance.now() };
}

/**
 * @param {Iterable<[string, string | undefined]>} values undefined resets one
 * @returns {Map<string, string>} the state's values with those in place
 */
export function setWith(values) {
  return new Map([...new Map([...state.set, ...values])].filter(([, value]) => value !== undefined));
}

/** @returns {object} the state as the server reads it */
export function stateToSend() {
  const { set, along, metric, exact, baseline } = state;
  return { set: Object.fromEntries(set), along, metric, exact, baseline: baseline && { edition: baseline.edition, set: Object.fromEntries(baseline.set) } };
}

addEventListener("popstate", () => {
  latest.topic = "";
  preview(readAddress());
});
