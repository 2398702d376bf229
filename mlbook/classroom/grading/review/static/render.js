// Build the page's elements. Students' text is only ever appended as text nodes.

export const CRITERION_SHORTCUTS = "qwertyuio";
const CRITERION_LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function createElement(tagName, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** Return an element with `value[key + "Html"]`, which the server escaped, or else `value[key]`. */
export function renderField(tagName, value, key, properties = {}) {
  const html = value[`${key}Html`];
  const content = html === undefined ? { textContent: value[key] ?? "" } : { innerHTML: html };
  return createElement(tagName, { ...properties, ...content });
}

function renderGroupBadge({ count, pending, decided }) {
  if (pending) return createElement("span", { className: "badge pending" }, `${pending} waiting`);
  if (!decided) return createElement("span", { className: "badge" }, `${count}`);
  return createElement("span", { className: "badge decided" }, `${decided} of ${count}`);
}

export function renderGroupList(groups, currentId, onSelect) {
  return groups.flatMap((group, index) => {
    const button = createElement(
      "button",
      { type: "button", ariaCurrent: String(group.id === currentId), onclick: () => onSelect(group.id) },
      renderField("span", group, "title", { className: "group-name" }),
      renderGroupBadge(group),
    );
    const startsSection = group.section !== groups[index - 1]?.section;
    return startsSection ? [createElement("h2", {}, group.section), button] : [button];
  });
}

export function renderQuestion(exercise) {
  if (!exercise) return [];
  const labels = { task: "The question", modelAnswer: "The model answer" };
  return Object.entries(labels)
    .filter(([key]) => exercise[`${key}Html`])
    .map(([key, label]) =>
      createElement("details", {}, createElement("summary", {}, label), renderField("div", exercise, key)),
    );
}

function renderColumn(heading, ...children) {
  return createElement("section", {}, createElement("h3", {}, heading), ...children);
}

function renderRubric(rubric, metCriteria) {
  const rows = rubric.slice(0, CRITERION_LETTERS.length).map((criterion, index) => {
    const value = CRITERION_LETTERS[index];
    const checkbox = createElement("input", { type: "checkbox", value, checked: metCriteria.includes(value) });
    checkbox.dataset.points = criterion.points;
    return createElement(
      "label",
      { className: "criterion" },
      checkbox,
      CRITERION_SHORTCUTS[index] && createElement("kbd", {}, CRITERION_SHORTCUTS[index]),
      renderField("span", criterion, "description"),
      createElement("strong", {}, `${criterion.points}`),
    );
  });
  return renderColumn("Rubric", ...rows);
}

export function renderItem(item, exercise, groupTitleHtml) {
  const stale = item.staleDecision;
  const staleText =
    stale &&
    `Your earlier decision (points: ${stale.points ?? "unchanged"}${stale.comment && `; “${stale.comment}”`}) ` +
      "does not apply: the answer has changed since, or its row in adjustments.csv has a fault.";
  const hasOwnMessage = item.message || (item.messageHtml && item.messageHtml !== groupTitleHtml);
  const isWritten = exercise?.isWritten;
  const source = item.source && createElement("pre", { className: isWritten ? "prose" : "" }, item.source);
  const suggestions = item.suggestions?.length && `Possibly: ${item.suggestions.join("; ")}.`;
  return [
    stale && createElement("p", { className: "notice" }, staleText),
    hasOwnMessage && renderField("p", item, "message"),
    suggestions && !item.students.length && createElement("p", {}, suggestions),
    createElement(
      "div",
      { className: "columns" },
      source && renderColumn(isWritten ? "The answer" : "The student's code", source),
      item.detail && renderColumn("What the grader saw", createElement("pre", {}, item.detail)),
      isWritten && renderRubric(exercise.rubric, item.decision?.criteria ?? ""),
    ),
    item.hasNotebook &&
      createElement(
        "details",
        { id: "notebook" },
        createElement("summary", {}, "All that the student wrote in the notebook"),
        createElement("div"),
      ),
  ].filter(Boolean);
}
