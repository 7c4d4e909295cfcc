/** @file The baseline: Pyodide as it comes, with the same engine files. */

import { loadPyodide } from "./pyodide.mjs";

const zip = fetch("engine.zip").then((response) => response.arrayBuffer());
const task = fetch("task.json").then((response) => response.json());
const answered = Promise.all([loadPyodide(), zip, task]).then(([pyodide, engine, { rules, declared, request }]) => {
  pyodide.unpackArchive(engine, "zip");
  return pyodide.runPython(`
import json
from foefolio.engine.requests.dispatch import Dispatcher
lambda declared: Dispatcher.for_rules(${JSON.stringify(rules)}).with_games(json.loads(declared).get).answer_json`)(
    declared,
  )(JSON.stringify(request));
});

self.onmessage = async () => postMessage(await answered);
