// The page's side of the worker that runs Python. Requests run one at a time.

const WORKER_URL = new URL("../runtime/worker.js", import.meta.url);
/** The abort reason of a request that a newer one replaces. */
export const SUPERSEDED = "superseded";
// A superseded request may finish within this time, which is cheaper than a new worker.
const GRACE_MILLISECONDS = 1000;

const LOAD_ERROR = "Python could not be loaded. Check your connection, and try again.";
const CRASH_ERROR =
  "Your code crashed Python. Look for a function that calls itself without end, or a very large " +
  "array.";
const STOPPED_RESULT = { status: "stopped", message: "You stopped the code." };

class PythonWorker {
  isTerminated = false;
  #worker = new Worker(WORKER_URL, { type: "module" });
  #resolveReply;
  #progress = { loaded: 0, total: 0 };
  #onEvent = () => {};
  #startup = this.#waitForReply();

  constructor() {
    this.#worker.onerror = ({ message = "" }) => this.#terminate({ failure: message });
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) this.#progress = data.progress;
      if ("failure" in data) this.#terminate(data);
      else if ("ready" in data || "result" in data) this.#resolveReply(data);
      else this.#onEvent(data);
    };
  }

  async send(request, { signal, onEvent, timeoutSeconds }) {
    this.#onEvent = onEvent;
    if (this.#progress) onEvent({ progress: this.#progress });
    const { ready, failure } = await this.#startup;
    if (!ready) return { status: "unavailable", message: LOAD_ERROR, detail: failure };
    this.#progress = null;
    if (signal.aborted) return STOPPED_RESULT;
    onEvent({ started: true });

    const timers = [];
    const terminateAfter = (milliseconds, result) =>
      timers.push(setTimeout(() => this.#terminate({ result }), milliseconds));
    if (timeoutSeconds) {
      const message = `Your code was still running after ${timeoutSeconds} seconds. Look for a loop that never ends.`;
      terminateAfter(timeoutSeconds * 1000, { status: "stopped", message });
    }
    const onAbort = () =>
      terminateAfter(signal.reason === SUPERSEDED ? GRACE_MILLISECONDS : 0, STOPPED_RESULT);
    signal.addEventListener("abort", onAbort);
    this.#worker.postMessage(JSON.stringify(request));
    const reply = await this.#waitForReply();
    signal.removeEventListener("abort", onAbort);
    timers.forEach(clearTimeout);
    return reply.result ?? { status: "stopped", message: CRASH_ERROR, detail: reply.failure };
  }

  #waitForReply() {
    return new Promise((resolve) => (this.#resolveReply = resolve));
  }

  #terminate(reply) {
    this.isTerminated = true;
    this.#worker.terminate();
    this.#resolveReply(reply);
  }
}

let worker;
let queue = Promise.resolve();

function getLiveWorker() {
  if (!worker || worker.isTerminated) worker = new PythonWorker();
  return worker;
}

/** Start to load Python, so that it is ready by the time that the reader has finished typing. */
export function preloadRuntime() {
  worker ??= new PythonWorker();
}

/**
 * Send a request to `in_page.handle_request`, and resolve to its result.
 * `options.onEvent` gets {progress}, {started}, and the events that Python emits.
 * Aborting `options.signal` resolves at once, with the status "stopped".
 */
export function sendRequest(request, options) {
  const { signal } = options;
  const onEvent = (event) => signal.aborted || options.onEvent(event);
  queue = queue.then(async () => {
    if (signal.aborted) return STOPPED_RESULT;
    const result = await getLiveWorker().send(request, { ...options, onEvent });
    if (result.status === "stopped") getLiveWorker(); // Load while the reader looks for the bug.
    return result;
  });
  const aborted = new Promise((resolve) =>
    signal.addEventListener("abort", () => resolve(STOPPED_RESULT)),
  );
  return Promise.race([queue, aborted]);
}
