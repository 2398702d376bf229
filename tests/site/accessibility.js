// Run axe on the page, and describe its serious and critical violations. Also return the text styles
// whose contrast has been checked, which include `checkedStyles`.
async ({ exclude, rules, checkedStyles }) => {
  const SAMPLE_ATTRIBUTE = "data-contrast-sample";

  // axe walks every node, even those that it excludes. These are most of a lesson's nodes, and
  // the layout does not depend on them once each formula has a fixed size.
  const selector =
    ".mlbook-picture > svg, mjx-math, mjx-assistive-mml > math, details:not([open]) pre";
  const formulas = [...document.querySelectorAll("mjx-math")].map((element) => ({
    element,
    originalStyle: element.style.cssText,
    size: element.getBoundingClientRect(),
  }));
  for (const { element, size } of formulas) {
    Object.assign(element.style, { width: `${size.width}px`, height: `${size.height}px` });
  }
  const detached = [...document.querySelectorAll(selector)].map((e) => [e, [...e.childNodes]]);
  for (const [element] of detached) element.replaceChildren();

  // axe needs milliseconds for the contrast of one element, and a lesson has thousands. Text has
  // the same contrast wherever its font, its colour and the layers behind it are the same.
  const describeLayers = (element, parentLayers) => {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const layer = `${backgroundColor} ${backgroundImage} ${opacity};`;
    return layer === "rgba(0, 0, 0, 0) none 1;" ? parentLayers : parentLayers + layer;
  };
  // axe skips text that has no letters or digits, and does not judge a single character.
  const hasOwnText = (element) =>
    [...element.childNodes].some((node) => /\w\w/.test(node instanceof Text ? node.data : ""));
  const sampledStyles = new Set(checkedStyles);
  const markSamples = (element, parentLayers) => {
    if (element.matches(exclude.join() || ":not(*)")) return;
    const layers = describeLayers(element, parentLayers);
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const style = [element.localName, color, fontSize, fontWeight, layers].join();
    const isSample = !sampledStyles.has(style) && hasOwnText(element) && isRendered(element);
    if (isSample) sampledStyles.add(style);
    element.toggleAttribute(SAMPLE_ATTRIBUTE, isSample);
    for (const child of element.children) markSamples(child, layers);
  };
  const isRendered = (element) => {
    const { width, left, right } = element.getBoundingClientRect();
    const isInViewport = width > 1 && left >= 0 && right <= innerWidth;
    return isInViewport && element.checkVisibility({ visibilityProperty: true });
  };
  markSamples(document.documentElement, "");
  axe.configure({ rules: [{ id: "color-contrast", selector: `[${SAMPLE_ATTRIBUTE}]` }] });

  const { violations } = await axe.run(
    { include: ["html"], exclude },
    {
      runOnly: rules ?? undefined,
      rules: { region: { enabled: false } }, // It is slow, and its impact is never serious.
      resultTypes: ["violations"],
      preload: false, // Otherwise axe requests a style sheet that does not exist.
    },
  );
  for (const [element, children] of detached) element.append(...children);
  for (const { element, originalStyle } of formulas) element.style.cssText = originalStyle;
  const messages = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `axe ${id}: ${html}`));
  return [messages, [...sampledStyles]];
}
