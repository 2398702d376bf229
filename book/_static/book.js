// Additions to the theme, for accessibility and for narrow screens.

const MAX_NOWRAP_CODE_LENGTH = 28;
const MIN_LONG_CELL_LENGTH = 60;
const MIN_STACKED_COLUMN_COUNT = 3;

/** On a first visit, choose the theme before the page is drawn. The theme's script does so after. */
function resolveAutomaticTheme() {
  const { dataset } = document.documentElement;
  if (dataset.mode !== "auto") return;
  dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}

function labelMenuToggles() {
  for (const toggle of document.querySelectorAll(".bd-docs-nav summary")) {
    toggle.ariaLabel = `Pages under ${toggle.closest("li").querySelector("a").textContent}`;
  }
}

/** Keep code such as [[1, 2], [0, 1]] on one line. Longer code must wrap to fit on a phone. */
function markShortCode() {
  for (const code of document.querySelectorAll("article code.literal")) {
    code.classList.toggle("nowrap", code.textContent.length <= MAX_NOWRAP_CODE_LENGTH);
  }
}

function markLongTableCells() {
  for (const cell of document.querySelectorAll("article td")) {
    cell.classList.toggle("long-text", cell.textContent.length > MIN_LONG_CELL_LENGTH);
  }
}

/** Label each cell of a wide table of prose with its heading. book.css stacks them on a phone. */
function labelProseTables() {
  for (const table of document.querySelectorAll("article table:has(td.long-text)")) {
    const headings = [...table.querySelectorAll("thead th")].map((cell) => cell.textContent);
    if (headings.length < MIN_STACKED_COLUMN_COUNT || table.closest(".cell_output")) continue;
    table.classList.add("prose-table");
    for (const cell of table.querySelectorAll("td")) cell.dataset.label = headings[cell.cellIndex];
  }
}

/** Prevent a line break between an inline formula and the punctuation that follows it. */
function joinFormulaPunctuation() {
  for (const formula of document.querySelectorAll("article span.math")) {
    const textNode = formula.nextSibling;
    const punctuation = textNode?.nodeValue?.match(/^[.,;:?)]+/);
    if (!punctuation) continue;
    textNode.splitText(punctuation[0].length);
    const wrapper = Object.assign(document.createElement("span"), { className: "nowrap" });
    formula.before(wrapper);
    wrapper.append(formula, textNode);
  }
}

/** Close a sidebar drawer when one of its links targets the current page. */
function closeDrawersOnNavigation() {
  for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
    drawer.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (link?.pathname !== location.pathname) return;
      const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
      // The theme's own listener, which runs first, returns the focus to the toggle button.
      const focusTarget = () => {
        target?.setAttribute("tabindex", "-1");
        target?.focus({ preventScroll: true });
        target?.scrollIntoView();
      };
      drawer.addEventListener("close", focusTarget, { once: true });
      drawer.close();
    });
  }
}

/** Record on which sides `element` has clipped content. book.css draws a shadow there. */
function updateOverflowClasses(element) {
  const { scrollLeft, scrollWidth, clientWidth } = element;
  element.classList.toggle("overflow-left", scrollLeft > 1);
  element.classList.toggle("overflow-right", scrollWidth - clientWidth - scrollLeft > 1);
}

/** Give each element that scrolls horizontally its overflow classes and a tab stop. */
function markScrollContainers() {
  const selector = "article :is(div, pre, span.math, mjx-container, .mlbook-table)";
  const elements = [...document.querySelectorAll(selector)];
  const scrollContainers = elements.filter(
    (element) =>
      element.scrollWidth > element.clientWidth &&
      /auto|scroll/.test(getComputedStyle(element).overflowX),
  );
  document.querySelectorAll(".overflow-left, .overflow-right").forEach(updateOverflowClasses);
  for (const element of scrollContainers) {
    element.tabIndex = 0;
    element.onscroll = () => updateOverflowClasses(element);
    updateOverflowClasses(element);
  }
}

resolveAutomaticTheme();

addEventListener("DOMContentLoaded", () => {
  labelMenuToggles();
  markShortCode();
  markLongTableCells();
  labelProseTables();
  joinFormulaPunctuation();
  closeDrawersOnNavigation();
});

// Widths are final only after MathJax has typeset the formulas and its fonts have loaded.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  new ResizeObserver(markScrollContainers).observe(document.body);
  document.fonts.addEventListener("loadingdone", markScrollContainers);
});
