// Starts the worker in Pyodide. Deno lets this process read its working directory, and no more.
// With the argument "prepare" it may also write there, and caches the work of start-up.

import { loadPyodide } from "./pyodide.mjs";

const SNAPSHOT_PATH = "snapshot.bin";
// These stores need no permission, and would let a notebook write to the disk without limit.
const STORAGE_GLOBALS = ["caches", "localStorage", "sessionStorage"];

async function startPyodide(options) {
  const pyodide = await loadPyodide({ indexURL: Deno.cwd(), env: { HOME: "/tmp" }, ...options });
  pyodide.mountNodeFS("/runtime", Deno.cwd());
  return pyodide;
}

/** Write the bytecode of the worker's imports, and a memory snapshot with IPython imported. */
async function prepareRuntime() {
  const setup = `import gc, sys; gc.disable(); sys.path.append("/runtime/site-packages")`;
  const moduleNames = (await startPyodide()).runPython(`${setup}
sys.dont_write_bytecode = False
import io, numpy.random
from mlbook.classroom.execution import cases, worker
worker.create_worker(io.BytesIO()).shell.run_cell("pass")
snapshot_packages = {*sys.stdlib_module_names, "IPython", "traitlets"}
", ".join(name for name in list(sys.modules) if name.partition(".")[0] in snapshot_packages)`);
  // A snapshot cannot hold a shared library, so each worker imports numpy for itself.
  const pyodide = await startPyodide({ _makeSnapshot: true });
  pyodide.runPython(`${setup}\nimport ${moduleNames}`);
  Deno.writeFileSync(SNAPSHOT_PATH, pyodide.makeMemorySnapshot());
}

async function runWorker() {
  const pyodide = await startPyodide({ _loadSnapshot: Deno.readFileSync(SNAPSHOT_PATH) });
  pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
  pyodide.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
  for (const name of STORAGE_GLOBALS) delete globalThis[name];
  await pyodide.runPythonAsync(`
import random; random.seed()
from mlbook.classroom.execution import worker
worker.main()`);
}

await (Deno.args[0] === "prepare" ? prepareRuntime() : runWorker());
