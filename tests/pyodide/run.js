// Runs a script in Pyodide, with a pure wheel installed: node run.js WHEEL SCRIPT [FILE...]
// The files are copied in, and are the script's arguments.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadPyodide } from "pyodide";

const [wheel, script, ...files] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { MIRACL_CORE_BACKEND: "python" } });
const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir });
for (const file of files) {
  pyodide.FS.writeFile(basename(file), readFileSync(file));
  pyodide.pyimport("sys").argv.append(basename(file));
}
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  // Left to Node, the traceback is lost after a line of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
