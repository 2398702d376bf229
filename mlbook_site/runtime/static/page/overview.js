// The top of an exercise page: instructions, the reader's progress, download and import.

import { STATE_LABELS, createButton, createElement } from "./dom.js";
import { downloadNotebook } from "./download.js";
import { createImportControls } from "./import.js";
import "./questions.js";
import { initializeWrittenAnswer } from "./written-answer.js";

const INSTRUCTIONS =
  "Type an answer under its exercise and press Check. To try your function on an input of your " +
  "own, call it on the last line and press Run. Python runs in your browser, with numpy imported " +
  "as np. Your work is saved in this browser only: download it to keep a copy, or to import it " +
  "in another browser.";

const overview = document.querySelector(".overview");
const notice = overview.querySelector(".notice");

/** A count of the solved items, and a link to each with its number and state. */
function createProgressRow(selector, noun) {
  const numberedItems = [...document.querySelectorAll(selector)];
  const items = numberedItems.filter((item) => !item.matches(".written"));
  const count = createElement("p.count");
  const links = items.map((item) =>
    createElement("a", { href: `#${item.id}` }, numberedItems.indexOf(item) + 1),
  );
  const updateProgress = () => {
    const solved = items.filter((item) => item.dataset.state === "passed");
    count.textContent = `${solved.length} of ${items.length} ${noun} solved`;
    items.forEach(({ dataset: { name, state } }, index) => {
      links[index].dataset.state = state;
      links[index].title = links[index].ariaLabel = `${name}: ${STATE_LABELS[state].toLowerCase()}`;
    });
  };
  document.addEventListener("statechange", updateProgress);
  updateProgress();
  const linkRow = createElement("p.progress-links", {}, ...links);
  return createElement("div", { hidden: !items.length }, count, linkRow);
}

function createFileControls() {
  const report = createElement("div.file-report", { role: "status" });
  const downloadButton = createButton("Download my answers as a notebook", async () => {
    report.replaceChildren();
    await downloadNotebook().catch(() => {
      report.textContent = "The notebook could not be fetched. Check your connection.";
    });
  });
  return [createElement("p.controls", {}, downloadButton, ...createImportControls(report)), report];
}

document.querySelectorAll(".exercise.written").forEach(initializeWrittenAnswer);
if (overview.dataset.python) {
  notice.textContent = "Loading the editor…";
  try {
    const { ExerciseEditor } = await import("./exercise-editor.js");
    for (const item of document.querySelectorAll(".exercise.checked")) new ExerciseEditor(item);
    notice.replaceWith(createElement("p", {}, INSTRUCTIONS));
    overview.append(createProgressRow(".exercise", "checked exercises"));
  } catch (error) {
    notice.textContent = "The editor could not be loaded. Check your connection, and reload.";
    console.error(error);
  }
}
overview.append(createProgressRow(".question", "questions"), ...createFileControls());
