// Run precompile.py in Pyodide, whose bytecode no other Python can write.
// Arguments: the Pyodide distribution, the output directory and the repository's root.

import { pathToFileURL } from "node:url";

const [distribution, outputDirectory, repositoryRoot] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${distribution}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: distribution });
pyodide.mountNodeFS("/distribution", distribution);
pyodide.mountNodeFS("/output", outputDirectory);
pyodide.mountNodeFS("/repository", repositoryRoot);
try {
  pyodide.runPython(`import runpy
runpy.run_path("/repository/mlbook_site/runtime/precompile.py", run_name="__main__")`);
} catch (error) {
  console.error(error.message); // Node would print a megabyte of Pyodide's source before it.
  process.exitCode = 1;
}
