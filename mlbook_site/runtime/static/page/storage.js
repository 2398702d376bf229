// A reader's work, kept in localStorage. docs/in-page-python.md gives the format.
// Each exercise and each lesson cell has its own key, so that saving one cannot erase another.

const FORMAT_VERSION = 1;
// Two copies of the book on one host share a localStorage, and differ in their path.
const KEY_PREFIX = `mlbook:${new URL("../..", import.meta.url).pathname}:`;

const isString = (value) => typeof value === "string";
const FIELD_VALIDATORS = {
  source: isString,
  checked: isString,
  passed: (value) => typeof value === "boolean",
  earlier: (value) => Array.isArray(value) && value.every(isString),
  letter: isString,
  result: (value) => isString(value?.message),
};

const NOT_SAVED = "What you do here will be lost when you leave the page.";
const STORAGE_ERROR = `This browser's storage is full or turned off. ${NOT_SAVED}`;
const PARSE_ERROR = `The answer saved here cannot be read, and has been left as it is. ${NOT_SAVED}`;
const VERSION_ERROR = `A newer edition of the book saved an answer here, which has been left as it is. ${NOT_SAVED}`;

export function isValidValue(value) {
  const isValidField = ([name, validate]) => !(name in value) || validate(value[name]);
  return value?.format === FORMAT_VERSION && Object.entries(FIELD_VALIDATORS).every(isValidField);
}

/** Return the `value` stored under `key`, or the `error` that forbids writing there. */
function readValue(key) {
  let value;
  try {
    value = JSON.parse(localStorage.getItem(key) ?? `{"format": ${FORMAT_VERSION}}`);
  } catch (error) {
    return { error: error instanceof SyntaxError ? PARSE_ERROR : STORAGE_ERROR };
  }
  if (value?.format > FORMAT_VERSION) return { error: VERSION_ERROR };
  return isValidValue(value) ? { value } : { error: PARSE_ERROR };
}

let persistenceRequest;

class StoredRecord {
  value = { format: FORMAT_VERSION };
  /** Why `value` is only in memory, or "" when it is stored. */
  error = "";
  #key;
  #listeners = [];

  constructor(id) {
    this.#key = KEY_PREFIX + id;
    this.reload();
  }

  /** Call `listener` now, and after each change made here or in another tab. */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  update(changes) {
    const stored = readValue(this.#key);
    // Start from what is stored, so that the fields that another tab has changed are kept.
    const base = this.error || stored.error ? this.value : stored.value;
    this.value = { ...base, ...changes };
    this.error = stored.error ?? this.#writeValue();
    this.#notifyListeners();
  }

  reload() {
    if (this.error) return; // The value in memory may be the only copy.
    const { value = this.value, error = "" } = readValue(this.#key);
    if (!error && JSON.stringify(value) === JSON.stringify(this.value)) return;
    Object.assign(this, { value, error });
    this.#notifyListeners();
  }

  #writeValue() {
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.value));
    } catch {
      return STORAGE_ERROR;
    }
    // Without this a browser may evict the site's storage, as Safari does after a week.
    persistenceRequest ??= navigator.storage?.persist?.().catch(() => false);
    return "";
  }

  #notifyListeners() {
    for (const listener of this.#listeners) listener();
  }
}

const records = new Map();

/** Return the record of an exercise id, or of a lesson cell's id. */
export function getRecord(id) {
  if (!records.has(id)) records.set(id, new StoredRecord(id));
  return records.get(id);
}

/** What the record ids of this page's lesson cells start with. */
export const CELL_ID_PREFIX = `lesson/${location.pathname.split("/").at(-1).split(".")[0]}/`;

/** Return the record ids of this page's lesson cells that have a stored edit. */
export function listEditedCellIds() {
  let keys;
  try {
    keys = Object.keys(localStorage);
  } catch {
    return []; // Storage is turned off.
  }
  return keys
    .filter((key) => key.startsWith(KEY_PREFIX + CELL_ID_PREFIX))
    .map((key) => key.slice(KEY_PREFIX.length))
    .filter((id) => getRecord(id).value.source !== undefined);
}

// A tab that was suspended, or in the back/forward cache, has missed its "storage" events.
for (const eventName of ["storage", "pageshow", "focus"]) {
  addEventListener(eventName, () => records.forEach((record) => record.reload()));
}
