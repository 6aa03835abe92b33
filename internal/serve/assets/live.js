// The live page. It follows the files, and has the controls and the board follow the state.

import { dialog as balanceDialog, openBalance, withdrawPatch } from "./balance.js";
import { Board } from "./board.js";
import "./download.js";
import { openLog } from "./log.js";
import { ask, Latest } from "./server.js";
import { buildControls, refreshControls } from "./sidebar.js";
import { changes, commit, state } from "./state.js";
import { button, hideBanner, showBanner, showDifferences } from "./summary.js";

/**
 * @typedef {object} Form what the files hold
 * @property {string} edition tells them from the files at any other time
 * @property {string} title
 * @property {string} question
 * @property {import("./control.js").Description[]} controls
 * @property {{stem: string, source: string}[]} sheets
 * @property {boolean} hasBuilds
 * @property {boolean} canBalance
 * @property {boolean} exact
 */

/** @type {Form | undefined} */
let form;
let isBroken = false;
let isStopped = false;

const pin = document.getElementById("pin");
const exact = document.getElementById("exact");
const board = new Board(showStatus);
const watching = new Latest();

/** @param {import("./server.js").Problem} [problem] */
function showStatus(problem) {
  if (problem?.stopped) {
    isStopped = true;
    const title = "Swingset has stopped. To carry on, start it again, and add the end of this page's address, from # on, to the new one.";
    showBanner("stopped", { title, buttons: [button("Try again", follow)] });
  }
  let status = board.running ? "playing" : "settled";
  if (problem?.timeUp) status = "paused";
  if (isBroken || board.isStale()) status = "stale";
  if (isStopped) status = "stopped";
  document.body.dataset.status = status;
  document.body.classList.toggle("stale", isBroken || isStopped);
  const label = document.getElementById("status");
  if (label.textContent !== status) label.textContent = status;
}

function refresh() {
  if (!form) return;
  refreshControls();
  exact.checked = state.exact ?? form.exact;
  pin.ariaPressed = String(state.baseline !== null);
  pin.textContent = state.baseline ? "Unpin baseline" : "Pin baseline";
  document.body.classList.toggle("pinned", state.baseline !== null);
  if (!state.baseline) showDifferences([]);
  if (!isStopped && !balanceDialog.open && !document.hidden) board.update();
}

/** @param {{form: Form, broken: import("./server.js").Problem | null}} files the form is that of the last files that loaded */
function showFiles({ form: latest, broken }) {
  isStopped = false;
  hideBanner("stopped");
  isBroken = broken !== null;
  if (broken) {
    const title = "The saved files do not load. The figures are from the last that did.";
    showBanner("files", { title, detail: broken.text, buttons: [button("Load again", () => ask("reload", {}, {}))] });
  } else {
    hideBanner("files");
  }
  if (latest.edition !== form?.edition) {
    withdrawPatch("The files have changed.");
    form = latest;
    document.title = `${form.title} · Swingset`;
    document.querySelector("h1").textContent = form.title;
    document.getElementById("question").textContent = form.question;
    document.getElementById("open-balance").classList.toggle("primary", form.canBalance);
    document.body.classList.toggle("has-builds", form.hasBuilds);
    buildControls(form);
  }
  refresh();
}

// Only a popover that was shown after a dialog can stand above it.
function raiseTip() {
  const tip = document.getElementById("tip");
  tip.togglePopover(false);
  tip.togglePopover(true);
}

async function follow() {
  const problem = await ask("watch", {}, { files: showFiles }, watching.next());
  if (problem) showStatus(problem);
}

// A hidden tab does no work, and gives up its share of the few connections that a browser allows.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) {
    follow();
    return;
  }
  watching.cancel();
  board.pause();
});

new ResizeObserver(() => {
  if (Math.abs(board.width() - board.drawnAt) > 12) refresh();
}).observe(board.root);

changes.addEventListener("change", refresh);
pin.addEventListener("click", () => commit({ baseline: state.baseline ? null : { edition: form.edition, set: state.set } }));
exact.addEventListener("change", () => commit({ exact: exact.checked === form.exact ? null : exact.checked }));
document.getElementById("open-log").addEventListener("click", () => openLog("typical"));
document.getElementById("open-balance").addEventListener("click", () => {
  board.pause(); // the search gets the whole processor
  openBalance(form.canBalance);
  raiseTip();
});
balanceDialog.addEventListener("close", refresh);
raiseTip();
// Following the link would replace the state, which is also after the #.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("results").focus();
});
if (!document.hidden) follow();
