// The search page: query the Pagefind index, and list the lessons before the other pages.

import * as pagefind from "./pagefind/pagefind.js";

const GROUP_TITLES = { lesson: "Lessons", other: "Other pages" };
const PAGE_SIZE = 4;
const MAX_SECTION_COUNT = 2;
const DEBOUNCE_MS = 150;
// Pagefind requires every word of a query, so those that only phrase a question are removed.
const STOP_WORDS = new Set(
  `a an and are between can do does explain for how i in is it my of or should the to use versus vs
  what when which why with`.split(/\s+/),
);

const form = document.querySelector(".bd-search-container form");
const input = form.elements.q;
const status = document.getElementById("search-status");
const groupContainer = document.getElementById("search-groups");

function createElement(tagName, properties, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

/** Return `query` without stop words, and its British spelling if that differs. */
function expandQuery(query) {
  const words = query.toLowerCase().split(/\s+/);
  const keywords = words.filter((word) => !STOP_WORDS.has(word)).join(" ") || query;
  return [...new Set([keywords, keywords.replace(/(\w{3})iz(e|ing|ation)/g, "$1is$2")])];
}

/** Return the pages of one kind that match `query`. The lesson that defines the term is first. */
async function findPages(query, kind) {
  const searchVariants = async (getFilters) => {
    const responses = await Promise.all(
      expandQuery(query).map((text) => pagefind.search(text, { filters: getFilters(text) })),
    );
    return responses.flatMap(({ results }) => results).sort((a, b) => b.score - a.score);
  };
  const results = [
    ...(await searchVariants((term) => ({ kind, term }))),
    ...(await searchVariants(() => ({ kind }))),
  ];
  return [...new Map(results.map((result) => [result.id, result])).values()];
}

function scoreSection(section) {
  return section.weighted_locations.reduce((sum, match) => sum + match.balanced_score, 0);
}

async function renderResult(result) {
  const page = await result.data();
  const sections = page.sub_results.sort((a, b) => scoreSection(b) - scoreSection(a));
  const items = sections.slice(0, MAX_SECTION_COUNT).map(({ anchor, url, title, excerpt }) =>
    createElement(
      "div",
      { className: "search-section" },
      anchor ? createElement("a", { href: url }, title) : "",
      // Pagefind escapes the text of an excerpt, and adds <mark> elements.
      createElement("p", { innerHTML: excerpt }),
    ),
  );
  const link = createElement("a", { href: sections[0]?.url ?? page.url }, page.meta.title);
  return createElement("li", {}, createElement("h3", {}, link), ...items);
}

async function renderGroup(title, results) {
  const list = createElement("ol", {});
  const moreButton = createElement("button", { type: "button" }, `More ${title.toLowerCase()}`);
  const appendNextPage = async () => {
    const items = await Promise.all(results.splice(0, PAGE_SIZE).map(renderResult));
    list.append(...items);
    moreButton.hidden = results.length === 0;
    return items;
  };
  moreButton.onclick = async () => (await appendNextPage())[0]?.querySelector("a").focus();
  await appendNextPage();
  return createElement("section", {}, createElement("h2", {}, title), list, moreButton);
}

async function renderResults(query) {
  if (!query) return { message: "", groups: [] };
  const matches = await Promise.all(
    Object.entries(GROUP_TITLES).map(async ([kind, title]) => [title, await findPages(query, kind)]),
  );
  const count = matches.reduce((sum, [, results]) => sum + results.length, 0);
  const groups = await Promise.all(
    matches.filter(([, results]) => results.length).map((match) => renderGroup(...match)),
  );
  return { message: `${count || "No"} ${count === 1 ? "page" : "pages"} for “${query}”.`, groups };
}

async function updateResults() {
  const query = input.value.trim();
  history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
  const { message, groups } = await renderResults(query).catch((error) => ({
    message: `The search index could not be loaded: ${error.message}`,
    groups: [],
  }));
  if (query !== input.value.trim()) return; // A later query has superseded this one.
  groupContainer.replaceChildren(...groups);
  status.textContent = message;
}

await pagefind.options({
  basePath: new URL("pagefind/", import.meta.url).pathname,
  baseUrl: new URL("..", import.meta.url).pathname,
  excerptLength: 24,
});

let debounceTimer;
input.addEventListener("input", () => {
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(updateResults, DEBOUNCE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(debounceTimer);
  updateResults();
});
input.value ||= new URLSearchParams(location.search).get("q") ?? "";
input.focus();
updateResults();
