/** @file Runs the site's own compiler in Pyodide, and answers the workshop's requests. */

import { sha256 } from "../engine-bytecode.js";
import { ASSETS, download, LIBRARY, loadSettings, startPython } from "../python-loader.js";

const DATA = new URL("../../data/", ASSETS);
const DOWNLOAD_SHARE = 0.5;

const BOOT = `
import json, pathlib, sys
sys.path.insert(0, "/workshop/python")
from foefolio.site.workshop.requests import Workshop
lambda sources: Workshop(json.loads(sources), pathlib.Path("/workshop/site")).answer_json
`;

/** @param {number} progress */
const report = (progress) => postMessage({ type: "progress", progress });

/** @param {unknown} error */
const lastLine = (error) => (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);

/** @param {string} name These keep their names from build to build, so the browser must ask whether they changed. */
async function bytesOf(name) {
  const response = await download(new URL(name, DATA), { cache: "no-cache" });
  return response.arrayBuffer().catch(() => Promise.reject(new Error(`The download of ${name} was cut short.`)));
}

async function start() {
  const files = Promise.all([bytesOf("workshop/compiler.zip"), bytesOf("sources.json")]);
  const onProgress = Promise.resolve((/** @type {number} */ share) => report(DOWNLOAD_SHARE * share));
  const python = loadSettings().then((settings) => startPython(settings, bytesOf(`workshop/${LIBRARY}`), onProgress));
  const [pyodide, [compiler, sources]] = await Promise.all([python, files]);
  report(0.7);
  pyodide.unpackArchive(compiler, "zip", { extractDir: "/workshop" });
  const open = pyodide.runPython(BOOT);
  report(0.9);
  const answer = open(new TextDecoder().decode(sources));
  self.onmessage = ({ data }) => {
    try {
      postMessage({ type: "answer", text: answer(data) });
    } catch (error) {
      console.error(error);
      const isFatal = !(error instanceof pyodide.ffi.PythonError);
      const text = JSON.stringify({ ok: false, error: `The compiler failed: ${lastLine(error)}` });
      postMessage(isFatal ? { type: "failed", text: lastLine(error) } : { type: "answer", text });
    }
  };
  const digests = await Promise.all([sources, compiler].map(sha256));
  postMessage({ type: "ready", text: [ASSETS.pathname, ...digests].join() });
}

start().catch((error) => {
  postMessage({ type: "failed", text: lastLine(error) });
  /* One failed download also fails the promises inside Pyodide that were waiting for it. */
  addEventListener("unhandledrejection", (event) => event.preventDefault());
});
