// DOM helpers. Strings are always added as text, never as markup.

export const STATE_LABELS = {
  new: "Not started",
  started: "Not checked",
  wrong: "Not right yet",
  passed: "Solved",
  drafted: "Saved",
};

/** Create an element from a tag name and classes, such as "p.notice". */
export function createElement(selector, properties = {}, ...children) {
  const [tagName, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tagName), properties);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export function createButton(text, onclick, className = "") {
  return createElement("button", { type: "button", onclick, className }, text);
}

/** Create a live region that says why `record` is not being stored. */
export function createStorageWarning(record) {
  const warning = createElement("p.storage-warning", { role: "status" });
  record.subscribe(() => {
    if (warning.textContent !== record.error) warning.textContent = record.error;
  });
  return warning;
}

/** Add a state badge to an exercise or a question, and update it when `record` changes. */
export function addStateBadge(container, record, getState) {
  const badge = container.querySelector(".byline").appendChild(createElement("span.state"));
  record.subscribe(() => {
    container.dataset.state = getState(record.value);
    badge.textContent = STATE_LABELS[container.dataset.state];
    container.dispatchEvent(new Event("statechange", { bubbles: true }));
  });
}

export function loadStyleSheet(name) {
  const href = new URL(name, import.meta.url);
  return new Promise((onload, onerror) => {
    document.head.append(createElement("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
