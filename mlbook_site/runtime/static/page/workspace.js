// The editor with its buttons, its stored text and its output. Exercises and lessons share it.

import { createEditor } from "../runtime/editor.js";
import { createButton, createElement, createStorageWarning, loadStyleSheet } from "./dom.js";
import { OutputPanel } from "./output-panel.js";
import { SUPERSEDED, preloadRuntime, sendRequest } from "./python.js";

await loadStyleSheet("workspace.css");

let workspaceCount = 0;

export class Workspace {
  output = new OutputPanel();
  #controller;
  #stopButton = createButton("Stop", () => this.#controller.abort());
  #buttons;

  /**
   * `actions` maps each button's label to its handler; Shift+Enter calls the first.
   * `onReplace` is called when Reset or "Bring back my code" has replaced the text.
   */
  constructor({ record, originalSource, label, actions, onReplace }) {
    Object.assign(this, { record, originalSource, onReplace });
    const [[primaryLabel, onSubmit]] = Object.entries(actions);
    const keyHint = createElement(
      "span.key-hint",
      { id: `key-hint-${++workspaceCount}` },
      `Shift+Enter ${primaryLabel.toLowerCase()}s. Esc, then Tab, leaves the editor.`,
    );
    this.editor = createEditor({
      attributes: { "aria-label": label, "aria-describedby": keyHint.id },
      onEdit: (source) => {
        record.update({ source: source === originalSource ? undefined : source });
        preloadRuntime();
      },
      onSubmit,
    });
    this.#buttons = Object.entries(actions).map(([text, handler], index) =>
      createButton(text, handler, index ? "" : "primary"),
    );
    this.#stopButton.hidden = true;
    const resetButton = createButton("Reset", () => this.replaceSource(undefined));
    const restoreButton = createButton("Bring back my code", () => {
      this.#restoreSource();
      if (restoreButton.hidden) resetButton.focus();
    });
    const buttons = [...this.#buttons, this.#stopButton, resetButton, restoreButton];
    this.elements = [
      this.editor.element,
      createElement("p.controls", {}, ...buttons, keyHint),
      createStorageWarning(record),
      this.output.element,
    ];
    record.subscribe(() => {
      this.editor.setText(this.source);
      restoreButton.hidden = this.#history.length === 0;
    });
  }

  get source() {
    return this.record.value.source ?? this.originalSource;
  }

  /** The texts that have been replaced, the latest last. */
  get #history() {
    return this.record.value.earlier ?? [];
  }

  /** Send a request and show its progress. Resolve to its result, or null if it is superseded. */
  async execute(request, { busyText, timeoutSeconds, onEvent }) {
    this.#controller?.abort(SUPERSEDED);
    const controller = (this.#controller = new AbortController());
    this.#stopButton.hidden = false;
    this.editor.markLine(null);
    this.output.clear();
    this.output.showProgress(busyText);
    const result = await sendRequest(request, {
      signal: controller.signal,
      timeoutSeconds,
      onEvent: (event) => {
        if (event.progress || event.started) this.output.showProgress(busyText, event.progress);
        else if (event.printed) this.output.appendOutput(event.printed);
        else onEvent?.(event);
      },
    });
    if (controller === this.#controller) {
      if (document.activeElement === this.#stopButton) this.#buttons[0].focus();
      this.#stopButton.hidden = true;
    }
    if (controller.signal.reason === SUPERSEDED) return null;
    return { ...result, printed: result.printed || this.output.streamedOutput };
  }

  /** Replace the text with `source`, or with the original, and keep the current text in history. */
  replaceSource(source, history = [...this.#history, this.source]) {
    this.#controller?.abort(SUPERSEDED);
    const earlier = history.filter((text) => text !== this.originalSource && text !== source);
    this.output.clear();
    this.record.update({ source, earlier });
    this.onReplace();
  }

  /** Restore the latest text in history. The text that it replaces becomes the oldest. */
  #restoreSource() {
    this.replaceSource(this.#history.at(-1), [this.source, ...this.#history.slice(0, -1)]);
  }
}
