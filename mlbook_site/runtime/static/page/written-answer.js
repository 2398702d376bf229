// The text area of a written exercise. The reader compares the answer with the rubric.

import { addStateBadge, createElement, createStorageWarning } from "./dom.js";
import { getRecord } from "./storage.js";

export function initializeWrittenAnswer(container) {
  const record = getRecord(container.dataset.id);
  const textArea = createElement("textarea", {
    rows: 8,
    ariaLabel: `Your answer to ${container.dataset.name}`,
    oninput: () => record.update({ source: textArea.value || undefined }),
  });
  container.querySelector(".workspace").replaceChildren(textArea, createStorageWarning(record));
  addStateBadge(container, record, ({ source }) => (source ? "drafted" : "new"));
  record.subscribe(() => {
    const { source = "" } = record.value;
    if (textArea.value !== source) textArea.value = source;
  });
}
