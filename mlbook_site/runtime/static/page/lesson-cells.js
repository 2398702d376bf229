// Editable lesson cells. A cell's result is always that of running the page down to it.

import { createElement } from "./dom.js";
import { CELL_ID_PREFIX, getRecord, listEditedCellIds } from "./storage.js";
import { Workspace } from "./workspace.js";

const OUTPUT_NOTICE = "Outdated: the code has been edited since this output. Press Run to update it.";
const FIGURE_NOTICE =
  "Outdated: you have edited code above, and this is from the original code. To redraw it, ";

let cells;

/** The current text of every cell down to the one at `index`. */
const listSources = (index) => cells.slice(0, index + 1).map((cell) => cell.workspace.source);
const isEdited = (cell) => cell.workspace.source !== cell.workspace.originalSource;

function createNotebookLink() {
  const link = document.querySelector(".launch .notebook-link");
  const onclick = (event) => {
    event.preventDefault();
    link.click();
  };
  return createElement("a", { href: link.href, onclick }, "download the notebook with your edits");
}

class LessonCell {
  #notice = createElement("p.outdated-notice", { hidden: true }, OUTPUT_NOTICE);
  /** The sources that the live output came from. Undefined while the stored output is shown. */
  #liveSources;
  #isRunning = false;

  constructor(container, index) {
    Object.assign(this, { container, index });
    this.recordId = CELL_ID_PREFIX + container.id.replace("cell-", "");
    const input = container.querySelector(".cell_input");
    this.workspace = new Workspace({
      record: getRecord(this.recordId),
      originalSource: input.querySelector("pre").textContent.replace(/\n$/, ""),
      label: `Code cell ${index + 1}`,
      actions: { Run: () => this.#runCell() },
      onReplace: () => this.#showStoredOutput(),
    });
    container.querySelector(".controls").remove();
    this.storedOutputs = [...container.children].filter((child) => child !== input);
    input.replaceWith(createElement("div.workspace", {}, ...this.workspace.elements));
    this.workspace.output.element.before(this.#notice);
  }

  focusEditor() {
    this.workspace.editor.focus();
  }

  focusAndRun() {
    this.container.querySelector("button.primary").focus({ preventScroll: true });
    this.#runCell();
  }

  updateNotice() {
    const isOutdated = this.#liveSources
      ? listSources(this.index).some((source, index) => source !== this.#liveSources[index])
      : this.storedOutputs.length > 0 && cells.slice(0, this.index + 1).some(isEdited);
    this.#notice.hidden = !isOutdated || this.#isRunning;
  }

  async #runCell() {
    const sources = listSources(this.index);
    this.#isRunning = true;
    this.updateNotice();
    const onEvent = ({ running_index, finished_index, outcome }) => {
      if (outcome) return cells[finished_index].#showPrerequisite(outcome, sources);
      const text = running_index < this.index ? "Running the cells above…" : "Running…";
      this.workspace.output.showProgress(text);
    };
    const request = { action: "run_lesson", sources };
    const result = await this.workspace.execute(request, { busyText: "Running…", onEvent });
    if (!result) return;
    this.#isRunning = false;
    this.#showResult(result, sources);
  }

  /** Show the outcome of a run that a later cell needed, unless the stored output is the same. */
  #showPrerequisite(outcome, sources) {
    const differs = this.#liveSources || cells.slice(0, this.index + 1).some(isEdited);
    if (!this.#isRunning && differs && outcome.status !== "missing package") {
      this.#showResult(outcome, sources);
    }
  }

  #showResult(result, sources) {
    const footer = [];
    if (result.status === "missing package") {
      footer.push(createElement("p", {}, "To run it in Jupyter, ", createNotebookLink(), "."));
    }
    if (result.failed_indices?.length) {
      const href = `#${cells[result.failed_indices[0]].container.id}`;
      const link = createElement("a", { href }, "A cell above");
      footer.push(createElement("p", {}, link, " raised an error, which may affect this one."));
    }
    this.workspace.output.showResult(result, ...footer);
    if (sources[this.index] === this.workspace.source) {
      this.workspace.editor.markLine(result.line_number);
    }
    this.#setLiveSources(["missing package", "unavailable"].includes(result.status) ? null : sources);
  }

  #showStoredOutput() {
    this.#isRunning = false;
    this.#setLiveSources(null);
  }

  #setLiveSources(sources) {
    this.#liveSources = sources ?? undefined;
    for (const output of this.storedOutputs) output.hidden = Boolean(sources);
    this.updateNotice();
  }
}

/** Add a notice to each output of a hidden cell, and return a function that updates them. */
function addFigureNotices() {
  const updaters = [];
  let precedingCount = 0;
  for (const container of document.querySelectorAll("article .cell")) {
    const output = container.querySelector(".cell_output");
    if (container.matches(".runnable")) precedingCount += 1;
    else if (output && !output.querySelector(".highlight-python")) {
      const precedingCells = cells.slice(0, precedingCount);
      const notice = createElement("p.outdated-notice", {}, FIGURE_NOTICE, createNotebookLink(), ".");
      output.before(notice);
      updaters.push(() => (notice.hidden = !precedingCells.some(isEdited)));
    }
  }
  return () => updaters.forEach((update) => update());
}

/** Show stored edits of cells that this edition of the lesson does not have. */
function showOrphanedEdits() {
  const ids = listEditedCellIds().filter((id) => !cells.some((cell) => cell.recordId === id));
  if (!ids.length) return;
  const summary = createElement("summary", {}, "Your edits to an earlier edition of this lesson");
  const blocks = ids.map((id) => createElement("pre", { tabIndex: 0 }, getRecord(id).value.source));
  cells[0].container.before(createElement("details.mathjax_ignore", {}, summary, ...blocks));
}

/** Return the page's cells, replacing the static code with editors on the first call. */
export function getCells() {
  if (cells) return cells;
  cells = [...document.querySelectorAll(".runnable")].map((item, i) => new LessonCell(item, i));
  const updateFigureNotices = addFigureNotices();
  for (const { workspace } of cells) {
    workspace.record.subscribe(() => {
      cells.forEach((cell) => cell.updateNotice());
      updateFigureNotices();
    });
  }
  showOrphanedEdits();
  return cells;
}
