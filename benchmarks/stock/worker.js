/** @file The baseline: Pyodide as it comes, with the same engine files. */

import { loadPyodide } from "./pyodide.mjs";

const zip = fetch("engine.zip").then((response) => response.arrayBuffer());
const task = fetch("task.json").then((response) => response.json());
const answered = Promise.all([loadPyodide(), zip, task]).then(([pyodide, engine, { rules, request }]) => {
  pyodide.unpackArchive(engine, "zip");
  return pyodide.runPython(`
from foefolio.engine.requests.dispatch import Dispatcher
Dispatcher.for_rules(${JSON.stringify(rules)}).answer_json`)(JSON.stringify(request));
});

self.onmessage = async () => postMessage(await answered);
