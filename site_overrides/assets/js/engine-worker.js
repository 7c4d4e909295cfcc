/** @file Serves the engine to pages, as a shared worker or a dedicated one. */

import { loadEngine } from "./engine-loader.js";

/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Port */

const LINGER_MS = 1000;

/** @type {Set<Port>} The pages that are waiting for the start. */
const waiting = new Set();
/** @type {((request: string) => string) | null} */
let answer = null;
/** @type {object | null} How the start ended. */
let outcome = null;

/** @param {object} message */
function broadcast(message) {
  for (const port of waiting) port.postMessage(message);
}

/** @param {Port} port */
function serve(port) {
  port.onmessage = ({ data }) => {
    try {
      port.postMessage({ type: "answer", id: data.id, text: answer?.(data.text) });
    } catch (error) {
      port.postMessage({ type: "crashed", text: String(error).trim().split("\n").at(-1) });
      close();
    }
  };
  if (outcome) port.postMessage(outcome);
  else waiting.add(port);
}

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ event) => serve(event.ports[0]);
else serve(/** @type {any} */ (self));

/** @param {object} message */
function finishStart(message) {
  outcome = message;
  broadcast(message);
  waiting.clear();
}

loadEngine((progress) => broadcast({ type: "progress", progress })).then(
  (loaded) => {
    answer = loaded;
    finishStart({ type: "ready" });
  },
  (error) => {
    finishStart({ type: "failed", text: error instanceof Error ? error.message : String(error) });
    /* One failed download also fails the promises inside Pyodide that were waiting for it. */
    addEventListener("unhandledrejection", (event) => event.preventDefault());
    /* The start can fail before the page that caused it has connected. */
    setTimeout(() => close(), LINGER_MS);
  },
);
