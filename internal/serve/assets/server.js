// Requests to Swingset. A reply is a stream of events, each a line of JSON with one key.

/**
 * @typedef {object} Problem
 * @property {string} text
 * @property {string} [setting] the change that is to blame
 * @property {number} [trial] one that shows the fault
 * @property {boolean} [timeUp] the work ran into its limit of time
 * @property {boolean} [stopped] the server is gone
 */

/** @type {Problem} */
const stopped = { text: "Swingset has stopped.", stopped: true };

/**
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<string>}
 */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
}

/**
 * Yields a reply's events as pairs of a name and a value. A failure of any kind is the event "problem".
 * @param {string} path
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<[string, any]>}
 */
async function* eventsOf(path, request, signal) {
  try {
    // This script's own address holds the token.
    const response = await fetch(new URL(`../${path}`, import.meta.url), { method: "POST", body: JSON.stringify(request), signal });
    if (!response.ok) {
      yield ["problem", response.status === 403 ? stopped : { text: await response.text() }];
      return;
    }
    for await (const line of linesOf(response.body)) yield Object.entries(JSON.parse(line))[0];
  } catch {
    // It ends as a reply that was cut short does.
  }
  yield ["problem", stopped];
}

/**
 * Sends a request, and calls the handler of each event in its reply.
 * @param {string} path
 * @param {object} request
 * @param {Record<string, (value: any) => void>} handlers
 * @param {AbortSignal} [signal] cancels the request, and with it the server's work
 * @returns {Promise<Problem | undefined>} what went wrong, unless the request was cancelled
 */
export async function ask(path, request, handlers, signal) {
  for await (const [name, value] of eventsOf(path, request, signal)) {
    if (signal?.aborted || name === "done") return undefined;
    if (name === "problem") return value;
    handlers[name](value);
  }
}

/** A Latest lets one request run at a time: starting another cancels the last. */
export class Latest {
  #controller = new AbortController();

  /** @returns {AbortSignal} for the next request */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}
