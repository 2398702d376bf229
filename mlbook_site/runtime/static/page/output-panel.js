// What appears under an editor: the progress of a request, then its output or its verdict.

import { createElement } from "./dom.js";

/** The heading and the colour of each status. A cell that ran has only its output. */
const STATUS_STYLES = {
  passed: ["Correct.", "passed"],
  wrong: ["Not yet.", "wrong"],
  "not attempted": ["Not attempted.", ""],
  stopped: ["Stopped.", "wrong"],
  unavailable: ["Not run.", ""],
  error: ["Error.", "wrong"],
  "missing package": ["Not available in the browser.", ""],
};

/** Python's messages put names between backticks. */
function renderMessage(message) {
  return message
    .split("`")
    .map((text, index) => (index % 2 ? createElement("code.literal", {}, text) : text));
}

const createBlock = (text) => createElement("pre", { tabIndex: 0 }, text);

export class OutputPanel {
  // Output can quote the reader's text, in which a dollar sign is not a formula.
  element = createElement("div.feedback.mathjax_ignore", { role: "status" });
  #progressText = createElement("p");
  #progressBar = createElement("progress", { ariaLabel: "Loading Python" });
  #stream = createBlock("");

  clear() {
    this.#render("");
  }

  /** Show that a request is under way, or with `progress` how much of Python has loaded. */
  showProgress(text, progress) {
    const isDownloading = progress?.loaded < progress?.total;
    if (progress) text = "Starting Python…";
    if (isDownloading) {
      text = `Downloading Python (${Math.round(progress.total / 1e6)} MB, the first time)…`;
    }
    // A screen reader announces each change, so the text stays constant while the bar moves.
    if (!this.#progressText.isConnected || this.#progressText.textContent !== text) {
      this.#progressText.textContent = text;
      this.#render("", this.#progressText, ...(progress ? [this.#progressBar] : []));
    }
    // A bar with no value is animated.
    if (isDownloading) this.#progressBar.value = progress.loaded / progress.total;
    else if (matchMedia("(prefers-reduced-motion)").matches) this.#progressBar.value = 1;
    else this.#progressBar.removeAttribute("value");
  }

  /** Show text that running code has printed. It outlives a worker that has to be stopped. */
  appendOutput(text) {
    if (!this.#stream.isConnected) this.element.append(this.#stream);
    this.#stream.append(text);
  }

  get streamedOutput() {
    return this.#stream.textContent;
  }

  /** Show the checker's verdict, or the outcome of a run. */
  showResult({ status, message = "", detail, printed, value, table }, ...footer) {
    const [heading, tone = ""] = STATUS_STYLES[status] ?? [];
    const content = [];
    if (heading) {
      const title = createElement("strong", {}, heading);
      content.push(createElement("p", {}, title, " ", ...renderMessage(message)));
    }
    if (detail) content.push(createBlock(detail));
    if (heading && printed) content.push(createElement("p", {}, "Your code printed:"));
    if (printed) content.push(createBlock(printed));
    if (value) content.push(createBlock(value));
    // Only mlbook's Table is sent as markup, and it escapes every cell.
    if (table) content.push(createElement("div", { innerHTML: table }));
    if (!content.length) content.push(createElement("p.no-output", {}, "Ran, with no output."));
    this.#render(tone, ...content, ...footer);
    this.element.dataset.status = status;
  }

  #render(tone, ...content) {
    delete this.element.dataset.status;
    this.#stream.replaceChildren();
    this.element.dataset.tone = tone;
    this.element.replaceChildren(...content);
  }
}
