/** @file The baseline: Pyodide as it comes, with the same engine files. */

import { loadPyodide } from "./pyodide.mjs";

const started = Promise.all([loadPyodide(), fetch("engine.zip").then((response) => response.arrayBuffer())]).then(
  ([pyodide, engine]) => {
    pyodide.unpackArchive(engine, "zip");
    return pyodide.runPython(`
from foefolio.engine.dispatch import Dispatcher
Dispatcher.for_rules(["foefolio.systems.draw_steel.rules"]).answer_json`);
  },
);

self.onmessage = async ({ data }) => postMessage((await started)(data));
