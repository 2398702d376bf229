// Runs Python off the main thread. It sends {progress} while it downloads, then {ready}, and
// answers each request with events and then {result}. After {failure} the page replaces it.

const fetchFromSite = fetch;

async function fetchFile(name) {
  // "no-cache" asks whether the stored copy is current, so that the library matches the page.
  const response = await fetchFromSite(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

/** Download the large files, and report progress. Pyodide does not, and hangs if one is missing. */
async function downloadFiles() {
  const sizes = await (await fetchFile("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const transform = (chunk, next) => {
    postMessage({ progress: { loaded: (loaded += chunk.length), total } });
    next.enqueue(chunk);
  };
  const entries = Object.keys(sizes).map(async (name) => {
    const counted = (await fetchFile(name)).body.pipeThrough(new TransformStream({ transform }));
    return [name, await new Response(counted).arrayBuffer()];
  });
  return new Map(await Promise.all(entries));
}

async function startPython() {
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    downloadFiles(),
    import("./pyodide.js"),
    import("./pyodide.asm.js"),
  ]);
  // From here on Pyodide is handed those files, and so never asks its CDN for anything.
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1);
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(files.get(name), { status: files.has(name) ? 200 : 404, headers });
  };
  const ignore = () => {};
  const pyodide = await loadPyodide({ createPyodideModule, stdin: () => null, stdout: ignore, stderr: ignore });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [name, bytes] of files) {
    if (name.endsWith(".whl") || ["numpy.zip", "in_page.zip"].includes(name)) {
      pyodide.unpackArchive(bytes, "zip", { extractDir });
    }
  }
  files.clear();
  return pyodide.pyimport("in_page").handle_request;
}

const reportFailure = (error) => postMessage({ failure: String(error) });

startPython().then((handleRequest) => {
  onmessage = ({ data: request }) => {
    try {
      handleRequest(request, (message) => postMessage(JSON.parse(message)));
    } catch (error) {
      reportFailure(error);
    }
  };
  postMessage({ ready: true });
}, reportFailure);
