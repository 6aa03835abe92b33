// The menu of downloads. The server makes each file in memory, and the browser saves it.

import { ask } from "./server.js";
import { stateToSend } from "./state.js";
import { showBanner } from "./summary.js";
import { element } from "./views.js";

const menu = document.getElementById("downloads");

/** @param {{name: string, data: string, note?: string}} file its data is in base 64 */
function save({ name, data, note = "" }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showBanner("download", { title: `${name} is in your downloads. ${note}`, news: true });
}

/** @param {string} kind */
async function download(kind) {
  menu.hidePopover();
  showBanner("download", { title: "Making the file…", news: true });
  const problem = await ask("download", { state: stateToSend(), kind }, { file: save });
  if (problem) showBanner("download", { title: `Nothing was downloaded. ${problem.text}`, news: true });
}

for (const button of menu.querySelectorAll("button")) button.addEventListener("click", () => download(button.value));
