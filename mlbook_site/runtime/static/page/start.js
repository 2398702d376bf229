// The only script that a page loads up front. It imports the modules when they are needed.

if (location.protocol === "file:") {
  // A browser refuses modules and workers on a file:// page.
  const createCode = (textContent) => Object.assign(document.createElement("code"), { textContent });
  document
    .querySelector(".overview[data-python] .notice")
    ?.replaceChildren(
      "This page was opened as a file, and a browser will not run Python or save answers there. " +
        "Run ",
      createCode("make serve"),
      " in the book's directory, or ",
      createCode("python -m http.server"),
      " in _build/html, and open the address that it prints.",
    );
} else {
  if (document.querySelector(".question")) import("./questions.js");
  if (document.querySelector(".overview")) import("./overview.js");
  if (document.querySelector(".runnable")) import("./lesson-loader.js");
  document.querySelector(".launch .notebook-link")?.addEventListener("click", async (event) => {
    event.preventDefault();
    const link = event.currentTarget;
    try {
      await (await import("./download.js")).downloadNotebook();
    } catch {
      link.textContent = "The download failed. Check your connection, and try again.";
    }
  });
}
