/** @file Runs the site's own compiler in Pyodide, and answers the workshop's requests. */

import { loadCompiler } from "./compiler-loader.js";

/** @param {unknown} error */
const lastLine = (error) => (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);

async function start() {
  const { pyodide, answer, build } = await loadCompiler((progress) => postMessage({ type: "progress", progress }));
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
  postMessage({ type: "ready", text: build });
}

start().catch((error) => {
  postMessage({ type: "failed", text: lastLine(error) });
  /* One failed download also fails the promises inside Pyodide that were waiting for it. */
  addEventListener("unhandledrejection", (event) => event.preventDefault());
});
