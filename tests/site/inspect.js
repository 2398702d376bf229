// Checks that run inside a page. Each returns a list of messages, one for each violation.
() => {
  const MIN_CONTRAST_RATIO = 3;
  const MIN_FONT_SIZE_PX = 11;

  const queryAll = (selector, root = document) => [...root.querySelectorAll(selector)];
  const getArticle = () => document.querySelector("article, .bd-search-container, main:has(> h1)");
  const getExcerpt = (element) => element.textContent.trim().slice(0, 60);
  const describeElement = (element) => `<${element.localName}> ${getExcerpt(element)}`;
  const listPictures = () => queryAll("article .mlbook-picture").filter((p) => p.checkVisibility());
  const getLabel = (picture) => picture.ariaLabel.slice(0, 60);

  const computeLuminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((value) => {
      const channel = value / 255;
      return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const computeContrastRatio = (...colours) => {
    const [darker, lighter] = colours.map(computeLuminance).sort((a, b) => a - b);
    return (lighter + 0.05) / (darker + 0.05);
  };
  // Contrast is checked by the median, since a label on a filled shape has another background.
  const computeMedian = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

  window.checks = {
    findUnrenderedMarkup() {
      const unrendered = queryAll("article .math").filter((m) => !m.querySelector("mjx-container"));
      // MathJax renders an undefined command in red, and raises no error.
      const errors = queryAll("mjx-merror, mjx-mtext[style*='color: red']");
      const prose = getArticle().cloneNode(true);
      queryAll("pre, code, script, style, textarea, svg, .math", prose).forEach((e) => e.remove());
      const rawMarkup = prose.textContent.match(/\$\$|:::|\\(frac|sum|hat|text|begin)\b/g) ?? [];
      const texts = [...[...unrendered, ...errors].map(getExcerpt), ...rawMarkup];
      return texts.map((text) => `not rendered: ${text}`);
    },

    findOverflow() {
      const maxRight = document.documentElement.clientWidth + 1;
      const clipsContent = (element) => getComputedStyle(element).overflowX !== "visible";
      const findOverflowingChildren = (parent) =>
        [...parent.children].flatMap((child) => {
          const isOverflowing = child.getBoundingClientRect().right > maxRight;
          if (isOverflowing && child.checkVisibility()) return [child];
          const isLeaf = clipsContent(child) || child.matches("svg, mjx-container");
          return isLeaf ? [] : findOverflowingChildren(child);
        });
      const messages = findOverflowingChildren(getArticle()).map(
        (element) => `too wide: ${describeElement(element)}`,
      );
      if (document.documentElement.scrollWidth > maxRight) messages.push("page scrolls horizontally");
      return messages;
    },

    findMissingScrollShadows() {
      return queryAll("article *:not(svg *, mjx-container *)")
        .filter((element) => element.scrollWidth > element.clientWidth + 1)
        .filter((element) => {
          const { overflowX, boxShadow } = getComputedStyle(element);
          const hasShadow = boxShadow.includes("inset");
          return /auto|scroll/.test(overflowX) && element.checkVisibility() && !hasShadow;
        })
        .map((element) => `no scroll shadow: ${describeElement(element)}`);
    },

    findLowContrastFigures() {
      const background = getComputedStyle(document.body).backgroundColor;
      const getRatio = (text) => computeContrastRatio(getComputedStyle(text).fill, background);
      return listPictures()
        .filter((p) => computeMedian(queryAll("text", p).map(getRatio)) < MIN_CONTRAST_RATIO)
        .map((picture) => `low contrast: ${getLabel(picture)}`);
    },

    findSmallFontFigures() {
      const getFontSize = (text) => {
        const { a, b } = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      };
      // Text with <tspan> children is a formula, whose subscripts are smaller.
      const listLabels = (picture) => queryAll("text:not(:has(tspan))", picture);
      return listPictures()
        .filter((p) => listLabels(p).some((text) => getFontSize(text) < MIN_FONT_SIZE_PX))
        .map((picture) => `small font: ${getLabel(picture)}`);
    },
  };
}
