// Starts reveal.js once MathJax has typeset every slide, so that print layout sees final sizes.

const SLIDE_SIZE = { width: 1280, height: 720 };
// A focused slider takes the arrow keys. These keys leave it, so a presenter's remote still works.
const SLIDER_EXIT_KEYS = { Escape() {}, PageDown: () => Reveal.next(), PageUp: () => Reveal.prev() };

/** Keep Tab on the visible slide. */
function disableHiddenSlides({ currentSlide }) {
  if (Reveal.isPrintView()) return;
  for (const slide of Reveal.getSlides()) slide.inert = slide !== currentSlide;
}

/** The print view shows every slide, but reveal.js still hides all but one from screen readers. */
function exposePrintedSlides() {
  for (const slide of document.querySelectorAll(".pdf-page section")) {
    slide.hidden = false;
    slide.ariaHidden = null;
  }
}

function leaveSlider(event) {
  const action = SLIDER_EXIT_KEYS[event.key];
  if (!action || !event.target.closest("mlbook-slider")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.blur();
  action();
}

async function startDeck() {
  await document.fonts.ready;
  for (const controls of document.querySelectorAll(".mlbook-controls")) {
    controls.dataset.preventSwipe = "";
  }
  addEventListener("keydown", leaveSlider, { capture: true });
  Reveal.on("ready", disableHiddenSlides);
  Reveal.on("slidechanged", disableHiddenSlides);
  Reveal.on("pdf-ready", exposePrintedSlides);
  await Reveal.initialize({
    ...SLIDE_SIZE,
    margin: 0,
    center: false,
    hash: true,
    scrollActivationWidth: null,
    slideNumber: "c/t",
    controls: false,
    transition: "none",
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
}

window.MathJax = {
  options: { enableMenu: false, ignoreHtmlClass: "mathjax_ignore" },
  chtml: { matchFontHeight: false, scale: 1.05 },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(startDeck) },
};
