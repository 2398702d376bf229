// Download the page's notebook with the reader's answers and edits in its cells.

import { createElement } from "./dom.js";
import { CELL_ID_PREFIX, getRecord } from "./storage.js";

const RELATIVE_LINK = /\]\((?![a-z]+:|#)([^)#\s]+)\.(?:ipynb|md)(#[^)]*)?\)/g;

export const joinSource = (cell) => [cell.source].flat().join("");

/** Return a stored answer as Python: a number typed as `67.6%` becomes an assignment. */
export function getNotebookSource({ source, checked, result }) {
  return (source === checked && result?.notebook_source) || source;
}

function getCellSource(cell, { role, exercise }) {
  const source = joinSource(cell);
  if (role === "answer") return getNotebookSource(getRecord(exercise).value) ?? source;
  if (role === "quiz") {
    const { letter } = getRecord(exercise).value;
    return letter ? `${source}\ncheck("${exercise}", ${JSON.stringify(letter)})` : source;
  }
  if (role === "install") {
    // Only the browser knows the address that the site is served from.
    const wheelUrl = JSON.stringify(document.querySelector(".launch .wheel-link").href);
    return source.replace(/^LIBRARY_URL = .*$/m, () => `LIBRARY_URL = ${wheelUrl}`);
  }
  if (cell.cell_type === "code") return getRecord(CELL_ID_PREFIX + cell.id).value.source ?? source;
  const toSiteLink = (_, path, hash = "") => `](${new URL(`${path}.html${hash}`, location)})`;
  return source.replace(RELATIVE_LINK, toSiteLink);
}

function insertWork(cell) {
  const tags = cell.metadata.mlbook ?? {};
  const source = getCellSource(cell, tags);
  if (tags.role === "answer") tags.record = getRecord(tags.exercise).value;
  const isOutdated = cell.cell_type === "code" && (tags.exercise || source !== joinSource(cell));
  return { ...cell, source, ...(isOutdated && { outputs: [], execution_count: null }) };
}

export async function downloadNotebook() {
  const url = new URL(document.querySelector(".launch .notebook-link").href);
  const notebook = await (await fetch(url, { cache: "no-cache" })).json();
  const text = JSON.stringify({ ...notebook, cells: notebook.cells.map(insertWork) }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  const [chapter, fileName] = url.pathname.split("/").slice(-2);
  const download = fileName === "exercises.ipynb" ? `${chapter}-my-answers.ipynb` : fileName;
  createElement("a", { href, download }).click();
}
