// The review page's state, requests and keyboard handling.

import {
  CRITERION_SHORTCUTS,
  createElement,
  renderField,
  renderGroupList,
  renderItem,
  renderQuestion,
} from "./render.js";

const UNASSIGNED = "(nobody)";
const POINTS_LABELS = { answer: "Points", total: "Total points", late: "Points to deduct" };
const state = { overview: null, groupId: "", group: null, index: 0, students: [], isBusy: false };
const bufferedKeys = []; // Typed while a request was in flight, and meant for the next answer.

const getElement = (id) => document.getElementById(id);
const getCurrentItem = () => state.group?.items[state.index];
const listCheckboxes = () => [...document.querySelectorAll(".criterion input")];

async function callApi(endpoint, body = {}) {
  const response = await fetch(endpoint, { method: "POST", body: JSON.stringify(body) }).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("mlbook review has stopped. Start it again, and open the new address.");
  }
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

function showStatus(text, isError = false) {
  getElement("save-status").textContent = text;
  getElement("save-status").classList.toggle("error", isError);
  if (isError && getElement("decision").hidden) showErrors([text]);
}

function showErrors(errors) {
  const notices = errors.map((text) => createElement("p", { className: "notice" }, text));
  getElement("errors").replaceChildren(...notices);
}

/** Run one request at a time. Keys typed meanwhile are replayed after it, unless it fails. */
async function runExclusively(action) {
  if (state.isBusy) return;
  state.isBusy = true;
  document.body.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    bufferedKeys.length = 0;
    showStatus(error.message, true);
  }
  state.isBusy = false;
  while (bufferedKeys.length && !state.isBusy) replayKey(bufferedKeys.shift());
  document.body.ariaBusy = String(state.isBusy);
}

function replayKey(event) {
  const field = document.activeElement;
  if (handleKey(event) || !field.setRangeText || field.selectionStart === null) return;
  const isBackspace = event.key === "Backspace";
  const isCollapsed = field.selectionStart === field.selectionEnd;
  const start = Math.max(0, field.selectionStart - (isBackspace && isCollapsed ? 1 : 0));
  field.setRangeText(isBackspace ? "" : event.key, start, field.selectionEnd, "end");
}

async function loadGroup(groupId) {
  Object.assign(state, await callApi("state", { group: groupId }), { groupId });
  state.index = Math.max(0, state.group.items.findIndex((item) => item.isPending));
  getElement("groups-toggle").ariaExpanded = "false";
  renderPage();
}

function selectGroup(groupId) {
  showStatus("");
  runExclusively(() => loadGroup(groupId));
}

function moveGroup(step) {
  const { groups } = state.overview;
  const group = groups[groups.findIndex(({ id }) => id === state.groupId) + step];
  if (group) selectGroup(group.id);
}

function moveItem(step) {
  if (!state.group?.items[state.index + step]) return;
  state.index += step;
  showStatus("");
  renderCurrentItem();
}

function renderPage() {
  const { title, pending, groups, errors } = state.overview;
  document.title = getElement("title").textContent = `${title}: review`;
  Object.assign(getElement("pending-count"), {
    textContent: pending ? `${pending} waiting` : "Nothing is waiting",
    className: `badge ${pending ? "pending" : "decided"}`,
  });
  showErrors(errors);
  getElement("groups").replaceChildren(...renderGroupList(groups, state.groupId, selectGroup));
  document.querySelector('nav [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  const heading = state.group ?? { title: "There is nothing to review. Find a student to change a mark." };
  getElement("group-title").replaceChildren(renderField("span", heading, "title"));
  getElement("pager").hidden = getElement("decision").hidden = !state.group;
  if (state.group) renderCurrentItem();
}

function describeStatus(item) {
  if (item.isPending) return ["Waiting", "pending"];
  if (item.kind === "owner") {
    if (!item.decision) return ["A later file counts", ""];
    return [item.decision.student === UNASSIGNED ? "Not counted" : "Confirmed", "decided"];
  }
  const points = `${item.decision?.points ?? item.automaticPoints} of ${item.maxPoints}`;
  return item.decision ? [`Decided: ${points}`, "decided"] : [`Automatic: ${points}`, ""];
}

/** Return the items that a decision for the group covers: those in the current item's state. */
function listBulkItems() {
  const current = getCurrentItem();
  const getState = (item) => JSON.stringify([item.exercise, item.decision, item.staleDecision]);
  const isEligible = (item) => (item.kind === "owner" ? item.canConfirmInBulk && item.isPending : true);
  const isWrittenText = state.group.exercises[current.exercise]?.isWritten && current.source;
  if (isWrittenText || !isEligible(current)) return [current];
  return state.group.items.filter((item) => isEligible(item) && getState(item) === getState(current));
}

function renderCurrentItem() {
  const { group, index } = state;
  const item = getCurrentItem();
  const exercise = group.exercises[item.exercise];
  const isStudentView = state.groupId.startsWith("student:");
  const [statusText, statusClass] = describeStatus(item);
  getElement("section").textContent = group.section;
  getElement("position").textContent = `${index + 1} of ${group.items.length}`;
  getElement("previous-item").disabled = index === 0;
  getElement("next-item").disabled = index === group.items.length - 1;
  const subject = exercise?.title ?? (item.kind === "late" ? "Late penalty" : "Total");
  getElement("item-label").textContent = isStudentView ? subject : item.label || "Name hidden";
  Object.assign(getElement("item-status"), { textContent: statusText, className: `badge ${statusClass}` });
  const question = getElement("question");
  if (question.dataset.exercise !== item.exercise) question.replaceChildren(...renderQuestion(exercise));
  question.dataset.exercise = item.exercise ?? "";
  getElement("item").replaceChildren(...renderItem(item, exercise, group.titleHtml));
  getElement("notebook")?.addEventListener("toggle", loadNotebook, { once: true });
  getElement("content").scrollTop = 0;
  renderForm(item);
}

function renderForm(item) {
  const isOwner = item.kind === "owner";
  getElement("mark-fields").hidden = isOwner;
  getElement("owner-fields").hidden = getElement("discard").hidden = !isOwner;
  getElement("remove").hidden = !(item.decision || item.staleDecision);
  getElement("points-label").textContent = POINTS_LABELS[item.kind] ?? "";
  getElement("max-points").textContent = item.maxPoints;
  getElement("points").value = item.decision?.points ?? "";
  getElement("points").placeholder = item.isPending ? "" : item.automaticPoints;
  getElement("comment").value = (item.decision ?? item.staleDecision)?.comment ?? "";
  getElement("owner").value = item.students?.join(", ") ?? "";
  const count = listBulkItems().length;
  const labels = isOwner
    ? ["Confirm", `Confirm all ${count} as the platform has them`]
    : [count > 1 ? "Save for this one" : "Save", `Save for all ${count}`];
  if (state.group.isBulk && count > 1) labels.reverse();
  [getElement("save").textContent, getElement("save-other").textContent] = labels;
  getElement("save-other").hidden = count < 2;
  focusFirstField();
}

function focusFirstField() {
  if (matchMedia("(pointer: coarse)").matches) return; // Focus would open an on-screen keyboard.
  // A text field would capture the shortcuts, so the owner field gets focus only on request.
  const field = getElement(getCurrentItem().kind === "owner" ? "content" : "points");
  field.focus({ preventScroll: true });
  field.select?.();
}

function focusTextField() {
  const field = getElement(getCurrentItem()?.kind === "owner" ? "owner" : "comment");
  field.focus();
  field.select();
}

async function loadNotebook({ target }) {
  const request = { group: state.groupId, item: getCurrentItem().id };
  const cells = await callApi("notebook", request).catch((error) => [error.message]);
  target.lastChild.replaceChildren(...cells.map((source) => createElement("pre", {}, source)));
}

function readMarkFields(item) {
  const text = getElement("points").value.trim().replace(",", ".");
  const comment = getElement("comment").value;
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text) && (text || item.isPending || !comment.trim())) {
    throw new Error(`Type the points, from 0 to ${item.maxPoints}.`);
  }
  const criteria = listCheckboxes().filter(({ checked }) => checked).map(({ value }) => value);
  return { points: text ? Number(text) : null, comment, criteria: criteria.join("") };
}

function readOwnerField(item, isBulk) {
  const student = getElement("owner").value.trim();
  const isUnchanged = student === item.students.join(", ");
  if (!student || (isBulk && !isUnchanged)) throw new Error("Choose one student for this one file.");
  return { student: isUnchanged ? "" : student };
}

function saveDecision(isBulk, fixedFields) {
  const item = getCurrentItem();
  if (!item) return;
  runExclusively(async () => {
    const fields = fixedFields ?? (item.kind === "owner" ? readOwnerField(item, isBulk) : readMarkFields(item));
    const items = isBulk ? listBulkItems() : [item];
    const savedItem = { ...item };
    const fingerprints = Object.fromEntries(items.map(({ id, fingerprint }) => [id, fingerprint]));
    const { changedItems, ...newState } = await callApi("decide", { group: state.groupId, fingerprints, ...fields });
    Object.assign(state, newState);
    changedItems?.forEach((changedItem, index) => Object.assign(items[index], changedItem));
    const verb = fields.is_removal ? "Removed" : "Saved";
    showStatus(items.length > 1 ? `${verb} for ${items.length}.` : `${verb}.`);
    await showNextItem(savedItem, fields.is_removal);
  });
}

/** Show the next undecided item of the group, or else the next group that needs attention. */
async function showNextItem(savedItem, staysOnItem) {
  const items = state.group?.items ?? [];
  const savedIndex = items.findIndex(({ id }) => id === savedItem.id);
  const isOpen = (item, index) => item.isPending || (index > savedIndex && !item.decision);
  const hasPending = items.some((item) => item.isPending);
  const openIndices = [...items.keys()].filter((i) => (hasPending ? items[i].isPending : isOpen(items[i], i)));
  const nextIndex = openIndices.find((index) => index > savedIndex) ?? openIndices[0];
  const { groups } = state.overview;
  const groupIndex = groups.findIndex(({ id }) => id === state.groupId);
  const laterGroups = groupIndex < 0 ? [] : groups.slice(groupIndex + 1);
  const nextGroup = savedItem.isPending ? [...laterGroups, ...groups].find((g) => g.pending) : laterGroups[0];
  const leavesGroup = savedItem.isPending ? !hasPending : nextIndex === undefined;
  if (!staysOnItem && leavesGroup && nextGroup && groupIndex >= 0) return loadGroup(nextGroup.id);
  state.index = Math.max(0, staysOnItem || leavesGroup ? savedIndex : nextIndex);
  renderPage();
}

const savePrimary = () => saveDecision(state.group?.isBulk);
const saveSecondary = () => saveDecision(!state.group?.isBulk);
const removeDecision = () => getElement("remove").hidden || saveDecision(state.group.isBulk, { is_removal: true });

function sumRubricPoints() {
  const points = listCheckboxes().reduce((sum, box) => sum + box.checked * box.dataset.points, 0);
  getElement("points").value = Number(points.toFixed(4));
  focusFirstField();
}

function giveFullPoints() {
  for (const checkbox of listCheckboxes()) checkbox.checked = true;
  getElement("points").value = getCurrentItem()?.maxPoints ?? "";
}

const SHORTCUTS = {
  j: () => moveItem(1),
  k: () => moveItem(-1),
  n: () => moveGroup(1),
  p: () => moveGroup(-1),
  f: giveFullPoints,
  c: focusTextField,
  v: () => getElement("notebook")?.toggleAttribute("open"),
  x: removeDecision,
  "/": () => getElement("search").focus(),
  ...Object.fromEntries([...CRITERION_SHORTCUTS].map((key, i) => [key, () => listCheckboxes()[i]?.click()])),
};

/** Act on a key, and return whether it was a shortcut. */
function handleKey(event) {
  const field = document.activeElement;
  const isTextField = field.matches("#comment, #owner, #search");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "Enter" && !event.shiftKey && !field.matches("#search, button, summary")) {
    if (!event.repeat) (hasModifier ? saveSecondary : savePrimary)();
  } else if (event.key === "Escape" && isTextField) {
    getElement(getElement("mark-fields").hidden ? "content" : "points").focus();
  } else if (Object.hasOwn(SHORTCUTS, event.key) && !isTextField && !hasModifier) {
    SHORTCUTS[event.key]();
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const isTyping = /^(.|Backspace|Escape)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (state.isBusy && (isTyping || event.key === "Enter")) {
    bufferedKeys.push(event);
    event.preventDefault();
  } else if (handleKey(event)) {
    event.preventDefault();
  }
});
getElement("decision").addEventListener("submit", (event) => {
  event.preventDefault();
  savePrimary();
});
getElement("item").addEventListener("change", sumRubricPoints);
getElement("save-other").onclick = saveSecondary;
getElement("discard").onclick = () => saveDecision(false, { student: UNASSIGNED });
getElement("remove").onclick = removeDecision;
getElement("previous-item").onclick = () => moveItem(-1);
getElement("next-item").onclick = () => moveItem(1);
getElement("groups-toggle").onclick = ({ target }) => {
  target.ariaExpanded = String(target.ariaExpanded !== "true");
};
getElement("search").onchange = ({ target }) => {
  const query = target.value.trim().toLowerCase();
  if (!query) return;
  const matches = state.students.filter((label) => label.toLowerCase().includes(query));
  const label = matches.length === 1 ? matches[0] : matches.find((match) => match.toLowerCase() === query);
  showErrors(label ? [] : [`${matches.length} students match “${target.value}”.`]);
  if (!label) return;
  target.value = "";
  selectGroup(`student:${label}`);
};

runExclusively(async () => {
  Object.assign(state, await callApi("state"), { students: await callApi("students") });
  getElement("students").append(...state.students.map((value) => createElement("option", { value })));
  const { groups } = state.overview;
  const firstGroup = groups.find(({ pending }) => pending) ?? groups[0];
  await (firstGroup ? loadGroup(firstGroup.id) : renderPage());
});
