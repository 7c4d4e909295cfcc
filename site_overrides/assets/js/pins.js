/** @file The entries that the reader has pinned, by route, in the order that they were pinned. */

import { notify } from "./notices.js";
import { recall, remember } from "./storage.js";
import { onStoredChange } from "./stored-changes.js";

function load() {
  const stored = recall("pins");
  return Array.isArray(stored) ? stored.filter((route) => typeof route === "string") : [];
}

let routes = load();
/** @type {Set<() => void>} */
const listeners = new Set();

/** @returns {readonly string[]} */
export const pins = () => routes;

/** @param {readonly string[]} next */
export function setPins(next) {
  routes = [...next];
  if (!remember("pins", routes))
    notify("pins", "Pins will be lost when you leave this page: storage is full or blocked.");
  for (const listener of listeners) listener();
}

/** @param {string} route */
export const togglePin = (route) =>
  setPins(routes.includes(route) ? routes.filter((each) => each !== route) : [...routes, route]);

/** @param {() => void} listener Called when the pins change, in this tab or another. */
export const onPinsChanged = (listener) => listeners.add(listener);

onStoredChange("pins", () => {
  routes = load();
  for (const listener of listeners) listener();
});
