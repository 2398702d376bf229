// Multiple-choice questions. An option opens with no script; this stores and announces the choice.

import { addStateBadge, createButton, createElement, createStorageWarning } from "./dom.js";
import { getRecord } from "./storage.js";

function initializeQuestion(container) {
  const record = getRecord(container.dataset.id);
  const options = [...container.querySelectorAll(".option")];
  const correctLetter = container.querySelector(".option.right").dataset.letter;
  const announcement = createElement("p.visually-hidden", { role: "status" });
  const resetButton = createButton("Reset", () => {
    record.update({ letter: undefined });
    announcement.textContent = "";
    options[0].firstElementChild.focus();
  });
  const controls = createElement("p.controls", {}, resetButton);
  container.append(controls, createStorageWarning(record), announcement);
  addStateBadge(container, record, ({ letter }) => {
    if (!letter) return "new";
    return letter === correctLetter ? "passed" : "wrong";
  });

  let isChoosing = false;
  record.subscribe(() => {
    controls.hidden = !record.value.letter;
    if (isChoosing) return; // The click itself opens the option.
    for (const option of options) option.open = option.dataset.letter === record.value.letter;
  });
  for (const option of options) {
    // Not "toggle", which also fires when the browser's own search opens an option.
    option.firstElementChild.addEventListener("click", () => {
      if (option.open) return;
      announcement.textContent = option.lastElementChild.textContent;
      // Reading why the other options are wrong does not undo a right answer.
      if (record.value.letter === correctLetter) return;
      isChoosing = true;
      record.update({ letter: option.dataset.letter });
      isChoosing = false;
    });
  }
}

document.querySelectorAll(".question").forEach(initializeQuestion);
