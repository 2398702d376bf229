// Import answers from a downloaded notebook. Work that is already here is replaced only on request.

import { createButton, createElement } from "./dom.js";
import { getNotebookSource, joinSource } from "./download.js";
import { getRecord, isValidValue } from "./storage.js";

const MAX_FILE_MEGABYTES = 20;
const CHOSEN_LETTER = /check\(\s*["'][\w-]+["'],\s*["']([a-z])["']\s*\)/;

/** Return the `field` that holds a cell's answer and the fields to store, or null if it has none. */
function readAnswer(cell) {
  const { role, record } = cell.metadata.mlbook;
  const source = joinSource(cell);
  if (role === "quiz") {
    const letter = CHOSEN_LETTER.exec(source)?.[1];
    return letter ? { field: "letter", fields: { letter } } : null;
  }
  if (role !== "answer") return null;
  // The record has the verdict and the history, unless the cell has been edited in Jupyter since.
  const isRecordCurrent = isValidValue(record) && getNotebookSource(record) === source;
  return { field: "source", fields: isRecordCurrent ? record : { source } };
}

async function readCells(file) {
  if (file.size > MAX_FILE_MEGABYTES * 1e6) {
    throw new Error(`${file.name} is larger than the limit of ${MAX_FILE_MEGABYTES} MB.`);
  }
  let cells;
  try {
    cells = JSON.parse(await file.text()).cells.filter((cell) => cell.metadata?.mlbook?.exercise);
  } catch {
    throw new Error(`${file.name} is not a Jupyter notebook (.ipynb).`);
  }
  if (!cells.length) throw new Error(`${file.name} has none of the book's exercises.`);
  return cells;
}

/** Store `fields`, and keep any text that they replace in the history. */
function storeAnswer(record, fields) {
  const { source, earlier = [] } = record.value;
  const texts = new Set([...earlier, ...(fields.earlier ?? []), source]);
  const history = [...texts].filter((text) => text !== undefined && text !== fields.source);
  record.update("letter" in fields ? fields : { ...fields, earlier: history });
}

function createConflictRow(container, record, { field, fields }) {
  const preview = (label, text) => [label, createElement("pre", { tabIndex: 0 }, text)];
  const resolveConflict = (message) => row.replaceChildren(`${container.dataset.name}: ${message}`);
  const row = createElement(
    "div.conflict.mathjax_ignore",
    {},
    createElement("strong", {}, container.dataset.name),
    createElement("div", {}, ...preview("In this browser:", record.value[field])),
    createElement("div", {}, ...preview("In the file:", fields[field])),
    createElement(
      "p.controls",
      {},
      createButton("Keep this browser's", () => resolveConflict("kept.")),
      createButton("Use the file's", () => {
        storeAnswer(record, fields);
        resolveConflict("replaced.");
      }),
    ),
  );
  return row;
}

/** Import the cells' answers, and return the elements that report the outcome. */
function importCells(cells) {
  const containers = new Map(
    [...document.querySelectorAll(".exercise, .question")].map((item) => [item.dataset.id, item]),
  );
  const conflicts = [];
  let importedCount = 0;
  let foreignCount = 0;
  for (const cell of cells) {
    const id = cell.metadata.mlbook.exercise;
    const [answer, container] = [readAnswer(cell), containers.get(id)];
    if (!answer || answer.fields.source === (container?.dataset.starter ?? null)) continue;
    if (!container) {
      foreignCount += 1;
      continue;
    }
    const record = getRecord(id);
    const current = record.value[answer.field];
    if (current === undefined || current === container.dataset.starter) {
      storeAnswer(record, answer.fields);
      importedCount += 1;
    } else if (current !== answer.fields[answer.field]) {
      conflicts.push(createConflictRow(container, record, answer));
    }
  }
  const sentences = [
    `Answers imported: ${importedCount}.`,
    foreignCount && "The file has exercises of another chapter: import it on that chapter's page.",
    conflicts.length && "These differ from your work in this browser. Choose which to keep.",
  ];
  return [createElement("p", {}, sentences.filter(Boolean).join(" ")), ...conflicts];
}

/** Return the Import button and its hidden file input. The outcome is written into `report`. */
export function createImportControls(report) {
  const input = createElement("input", { type: "file", accept: ".ipynb,.json", hidden: true });
  input.onchange = async () => {
    try {
      report.replaceChildren(...importCells(await readCells(input.files[0])));
    } catch (error) {
      report.textContent = `${error.message} Nothing was imported.`;
    }
    input.value = "";
  };
  return [createButton("Import answers", () => input.click()), input];
}
