// Keeps the figures up with the state. A request streams ever sharper panels until they settle, or another replaces it.

import { understood } from "./control.js";
import { openLog } from "./log.js";
import { arrange, listItems, Panel } from "./panel.js";
import { ask, Latest } from "./server.js";
import { refreshControls } from "./sidebar.js";
import { commit, setWith, state, stateToSend } from "./state.js";
import { button, hideBanner, markCards, markDifferencesWaiting, showBanner, showCards, showChanges, showDifferences } from "./summary.js";

// In a drag, a request is replaced only once it has shown something, or the picture would never move. It is given
// `fair` milliseconds for all its panels, and `patience` for the first.
const fair = 100;
const patience = 1500;

const order = ["matchups", "compare", "check", "scores", "curve", "fight", "change"];

export class Board {
  root = document.getElementById("board");
  /** @type {Map<string, Panel>} */
  panels = new Map();
  request = new Latest();
  /** @type {{began: number, answered: boolean, awaited: Set<string>} | undefined} the request that is running */
  running;
  isOutOfDate = false;
  /** Whether the one fight has failed, or the state was refused. */
  failed = false;

  /** @param {(problem?: import("./server.js").Problem) => void} onStatus is told whenever a request begins, fails or ends */
  constructor(onStatus) {
    this.onStatus = onStatus;
  }

  /** @returns {boolean} whether any figure is of an earlier state, for want of a good one */
  isStale() {
    return this.failed || [...this.panels.values()].some((panel) => panel.isStale());
  }

  /** @returns {number} the width of a figure */
  width() {
    return Math.round(Number.parseFloat(getComputedStyle(this.root).gridTemplateColumns)) + 16;
  }

  /** Asks for the state's figures, as soon as the last request has had its turn. */
  update() {
    this.isOutOfDate = true;
    clearTimeout(this.timer);
    const { began = Number.NEGATIVE_INFINITY, answered, awaited } = this.running ?? {};
    const turn = answered ? (awaited.size > 0 ? fair : 0) : patience;
    const wait = began + turn - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.update(), wait);
    else this.play();
  }

  pause() {
    clearTimeout(this.timer);
    this.request.cancel();
    this.running = undefined;
  }

  async play() {
    const signal = this.request.next();
    const running = { began: performance.now(), answered: false, awaited: new Set() };
    this.running = running;
    this.isOutOfDate = false;
    this.drawnAt = this.width();
    this.markWaiting();
    hideBanner("paused");
    this.onStatus();
    const handlers = {
      scene: (scene) => this.showScene(scene),
      cards: ({ name, heading, cards }) => (name === "fight" ? showCards(heading, cards) : showDifferences(cards)),
      panel: (drawn) => this.showPanel(drawn),
      progress: ({ name, percent }) => this.panels.get(name).showProgress(percent),
      notices: (texts) => document.getElementById("notices").replaceChildren(...listItems(texts)),
    };
    const layout = { width: this.drawnAt, chosen: Object.fromEntries(state.chosen) };
    const problem = await ask("play", { state: stateToSend(), layout }, handlers, signal);
    if (signal.aborted) return;
    this.running = undefined;
    if (problem?.timeUp) {
      const title = "The figures have not settled, and playing has paused to spare the processor.";
      showBanner("paused", { title, buttons: [button("Carry on", () => this.update())], news: true });
    } else if (problem && !problem.stopped) {
      this.fail(problem);
    }
    this.onStatus(problem);
    if (this.isOutOfDate) this.update();
  }

  /** What is stale already stays so. */
  markWaiting() {
    for (const panel of this.panels.values()) {
      if (!panel.isStale()) panel.mark("waiting");
    }
    if (!this.failed) markCards("waiting");
    markDifferencesWaiting();
  }

  /** @param {{changes: import("./summary.js").Change[], followers: Record<string, string>, panels: [string, string][], doubts: string[] | null}} scene */
  showScene({ changes, followers, panels, doubts }) {
    understood.followers = new Map(Object.entries(followers));
    understood.values = new Map(changes.map((change) => [change.name, change.new]));
    understood.refused = "";
    refreshControls();
    showChanges(changes);
    if (!doubts) hideBanner("baseline");
    else if (!document.getElementById("banner-baseline")) showBanner("baseline", { title: doubts.join(" ") });
    document.getElementById("notices").replaceChildren();
    const before = this.panels;
    panels.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    this.panels = new Map(panels.map(([name]) => [name, before.get(name) ?? new Panel(name, 2)]));
    for (const [name, heading] of panels) {
      this.panels.get(name).heading.textContent ||= heading;
      this.running.awaited.add(name);
    }
    this.arrange();
  }

  /** Every subject's leading figure comes before any other. */
  arrange() {
    const panels = [...this.panels.values()];
    arrange(this.root, [...panels.map(({ root }) => root), ...panels.flatMap(({ further }) => further)]);
  }

  /** @param {import("./panel.js").DrawnPanel} drawn */
  showPanel(drawn) {
    const { name, problem } = drawn;
    const panel = this.panels.get(name);
    if (name === "fight" && problem) {
      this.fail(problem);
    } else if (name === "fight" && this.failed) {
      this.failed = false;
      hideBanner("play");
      this.onStatus();
    }
    if (problem) {
      panel.mark("stale");
      panel.problem.textContent = this.failed ? "" : problem.text; // the banner has most likely said it
      if (name === "change") showDifferences([]);
    } else {
      panel.show(drawn);
      this.arrange();
    }
    this.running.answered = true;
    this.running.awaited.delete(name);
    if (this.isOutOfDate) this.update();
  }

  /**
   * Says what is wrong, and leaves the last good figures, marked as stale.
   * @param {import("./server.js").Problem} problem
   */
  fail({ text, setting, trial }) {
    const buttons = [];
    if (setting) buttons.push(button("Reset it", () => commit({ set: setWith([[setting, undefined]]) })));
    if (trial !== undefined) buttons.push(button("Show that fight", () => openLog("", trial)));
    if (!setting && document.getElementById("exact").checked) buttons.push(button("Play trials instead", () => commit({ exact: false })));
    showBanner("play", { title: setting ? "That value cannot be used." : "This cannot be played. The figures are the last good ones.", detail: text, buttons });
    understood.refused = setting ?? "";
    refreshControls();
    this.failed = true;
    markCards("stale");
    for (const [name, panel] of this.panels) {
      if (name === "fight" || !this.running || this.running.awaited.has(name)) panel.mark("stale");
    }
    this.onStatus();
  }
}
