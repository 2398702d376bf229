// The editor of a function or number exercise: Check, Run, and the stored verdict.

import { addStateBadge, createElement } from "./dom.js";
import { getRecord } from "./storage.js";
import { Workspace } from "./workspace.js";

const TIMEOUT_SECONDS = 10;
const OUTDATED_NOTICE = "Outdated: you have changed the code since this result.";

export class ExerciseEditor {
  #notice = createElement("p.outdated-notice", { role: "status" });
  /** The text that the result on display belongs to. */
  #resultSource;

  constructor(container) {
    const { id, name, starter } = container.dataset;
    Object.assign(this, { id, name, record: getRecord(id) });
    this.workspace = new Workspace({
      record: this.record,
      originalSource: starter,
      label: `Your answer to ${name}`,
      actions: { Check: () => this.#checkAnswer(), Run: () => this.#execute("run", "Running…") },
      onReplace: () => this.#showStoredResult(),
    });
    container.querySelector(".workspace").replaceChildren(...this.workspace.elements);
    this.workspace.output.element.before(this.#notice);
    addStateBadge(container, this.record, () => this.#getState());
    this.record.subscribe(() => this.#updateNotice());
    // After Reset there is no source, and the stored result is of the text in history.
    this.#showStoredResult(this.record.value.source !== undefined);
  }

  /** A verdict holds only for the text that was checked. */
  #getState() {
    const { checked, passed } = this.record.value;
    const { source, originalSource } = this.workspace;
    if (source === originalSource) return "new";
    if (source !== checked) return "started";
    return passed ? "passed" : "wrong";
  }

  #showStoredResult(includeOutdated = false) {
    const { checked, result } = this.record.value;
    const isShown = result && (includeOutdated || checked === this.workspace.source);
    if (isShown) this.#showResult({ ...result, table: undefined }, checked);
    else this.#setResultSource(undefined);
  }

  #showResult(result, source) {
    this.workspace.output.showResult(result);
    if (source === this.workspace.source) this.workspace.editor.markLine(result.line_number);
    this.#setResultSource(source);
  }

  #setResultSource(source) {
    this.#resultSource = source;
    this.#updateNotice();
  }

  #updateNotice() {
    const isOutdated = ![undefined, this.workspace.source].includes(this.#resultSource);
    const text = isOutdated ? OUTDATED_NOTICE : "";
    if (this.#notice.textContent !== text) this.#notice.textContent = text;
  }

  async #execute(action, busyText) {
    const { source } = this.workspace;
    this.#setResultSource(undefined);
    const request = { action, exercise_id: this.id, source };
    const options = { busyText, timeoutSeconds: TIMEOUT_SECONDS };
    const result = await this.workspace.execute(request, options);
    if (result) this.#showResult(result, source);
    return result;
  }

  async #checkAnswer() {
    const checked = this.workspace.source;
    const result = await this.#execute("check", "Checking…");
    if (["passed", "wrong", "stopped"].includes(result?.status)) {
      this.record.update({ checked, passed: result.status === "passed", result });
    }
  }
}
