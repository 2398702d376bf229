// Returns the smallest displayed font size in a figure, and its overlapping and clipped labels.
(picture) => {
  // A bounding box is the line box. Glyphs occupy about two thirds of its height.
  const LINE_BOX_INSET = 0.17;
  const labels = [...picture.querySelectorAll("text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    const box = text.getBoundingClientRect();
    const isVertical = Math.abs(b) > Math.abs(a);
    const xInset = isVertical ? LINE_BOX_INSET * box.width : 0;
    const yInset = isVertical ? 0 : LINE_BOX_INSET * box.height;
    const { fontSize } = getComputedStyle(text.firstElementChild ?? text);
    return {
      content: text.textContent,
      fontSize: parseFloat(fontSize) * Math.hypot(a, b),
      left: box.left + xInset,
      right: box.right - xInset,
      top: box.top + yInset,
      bottom: box.bottom - yInset,
    };
  });
  const intersects = (first, second) =>
    first.left < second.right && second.left < first.right &&
    first.top < second.bottom && second.top < first.bottom;
  const pageWidth = Math.max(document.documentElement.clientWidth, picture.scrollWidth + picture.offsetLeft);
  return {
    minFontSize: Math.min(...labels.map((label) => label.fontSize)),
    overlapping: labels.flatMap((label, index) =>
      labels
        .slice(index + 1)
        .filter((other) => intersects(label, other))
        .map((other) => [label.content, other.content]),
    ),
    clipped: labels
      .filter((label) => label.left < 0 || label.right > pageWidth)
      .map((label) => label.content),
  };
}
