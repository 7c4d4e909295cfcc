/** @file Serves the engine to pages, as a shared worker or a dedicated one. */

import { loadEngine } from "./engine-loader.js";

/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Port */

/** @type {Set<Port>} The pages that are waiting for the start. */
const waiting = new Set();
/** @type {((request: string) => string) | null} */
let answer = null;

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
  if (answer) port.postMessage({ type: "ready" });
  else waiting.add(port);
}

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ event) => serve(event.ports[0]);
else serve(/** @type {any} */ (self));

loadEngine((progress) => broadcast({ type: "progress", progress })).then(
  (loaded) => {
    answer = loaded;
    broadcast({ type: "ready" });
    waiting.clear();
  },
  (error) => {
    broadcast({ type: "failed", text: error instanceof Error ? error.message : String(error) });
    close();
  },
);
