// The dialog that searches for a patch, and lets the user accept it and undo it.

import { Panel } from "./panel.js";
import { ask, Latest } from "./server.js";
import { commit, setWith, state, stateToSend } from "./state.js";
import { button, hideBanner, showBanner } from "./summary.js";
import { element } from "./views.js";

export const dialog = document.getElementById("balance");
const content = dialog.querySelector(".content");
const cancel = document.getElementById("cancel");
const accept = document.getElementById("accept");
const request = new Latest();

/** @param {[string, string][]} edits */
function apply(edits) {
  const before = edits.map(([name]) => [name, state.set.get(name)]);
  commit({ set: setWith(edits) });
  dialog.close();
  const undo = button("Undo", () => {
    commit({ set: setWith(before) });
    hideBanner("patch");
  });
  const title = `The patch is applied to this page: ${edits.length} ${edits.length === 1 ? "edit" : "edits"}. Download it to keep it.`;
  showBanner("patch", { title, buttons: [undo], news: true });
}

/** @param {{panel: import("./panel.js").DrawnPanel, set: Record<string, string>}} patch */
function showPatch({ panel: drawn, set }) {
  const panel = new Panel(drawn.name, 25);
  const edits = Object.entries(set);
  panel.show(drawn);
  panel.root.append(panel.lead); // the patch notes come before the figure
  content.replaceChildren(panel.root, ...panel.further);
  cancel.textContent = edits.length > 0 ? "Discard" : "Close";
  accept.textContent = drawn.verdict === "pass" ? "Accept the patch" : "Accept it all the same";
  accept.hidden = edits.length === 0;
  accept.onclick = () => apply(edits);
}

/** @param {boolean} possible whether the study says what may change and what is fair */
export async function openBalance(possible) {
  accept.hidden = true;
  cancel.textContent = possible ? "Cancel" : "Close";
  dialog.showModal();
  if (!possible) {
    content.replaceChildren(document.getElementById("how-to-balance").content.cloneNode(true));
    return;
  }
  const began = performance.now();
  const stage = element("p", { role: "status" }, "Waiting for any other tab's search to end.");
  const spent = element("p", { className: "intro" });
  content.replaceChildren(element("p", {}, "Searching for the fewest edits that pass the gate."), element("progress", { ariaLabel: "Searching" }), stage, spent);
  const progress = (now) => {
    if (stage.textContent !== now.stage) stage.textContent = now.stage;
    spent.textContent = `${now.played} in ${Math.round((performance.now() - began) / 1000)} s`;
  };
  const layout = { width: content.clientWidth - 24 };
  const problem = await ask("balance", { state: stateToSend(), layout }, { progress, patch: showPatch }, request.next());
  if (problem) showProblem(problem.text);
}

/** @param {string} text */
function showProblem(text) {
  content.replaceChildren(element("pre", { className: "problem" }, text));
  cancel.textContent = "Close";
  accept.hidden = true;
}

/**
 * Drops a search or a patch that is for other files or values than the page now has.
 * @param {string} why
 */
export function withdrawPatch(why) {
  request.cancel();
  hideBanner("patch");
  if (dialog.open) showProblem(`${why} Close this, and balance again.`);
}

dialog.addEventListener("close", () => request.cancel());
addEventListener("popstate", () => withdrawPatch("The page's values have changed."));
