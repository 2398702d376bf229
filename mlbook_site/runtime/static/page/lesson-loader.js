// Adds Run and Edit to a lesson's code cells. The editor and Python load on the first press.

import { createButton, createElement } from "./dom.js";
import { listEditedCellIds } from "./storage.js";

const containers = [...document.querySelectorAll(".runnable")];

async function activateCell(index, method) {
  const container = containers[index];
  try {
    const { getCells } = await import("./lesson-cells.js");
    const { top } = container.getBoundingClientRect();
    const cell = getCells()[index];
    // The editors above are taller than the static code that they replace.
    scrollBy({ top: container.getBoundingClientRect().top - top, behavior: "instant" });
    cell[method]();
  } catch (error) {
    container.querySelector(".notice").textContent =
      "The editor could not be loaded. Check your connection, and reload.";
    console.error(error);
  }
}

containers.forEach((container, index) => {
  const controls = createElement(
    "p.controls",
    {},
    createButton("Run", () => activateCell(index, "focusAndRun"), "primary"),
    createButton("Edit", () => activateCell(index, "focusEditor")),
    createElement("span.notice", { role: "status" }),
  );
  container.querySelector(".cell_input").after(controls);
});

if (listEditedCellIds().length) import("./lesson-cells.js").then(({ getCells }) => getCells());
