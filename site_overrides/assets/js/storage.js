/** @file What the reader's browser keeps. Keys hold the site's path, so two sites on one origin stay apart. */

import { ROOT } from "./site.js";

const VERSION = 1;

/** @param {string} name */
export const storageKey = (name) => `foefolio:${ROOT.pathname}:${name}`;

/**
 * @param {string} name
 * @returns {unknown} The stored value, or undefined if there is none that can be read.
 */
export function recall(name) {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
    return stored?.version === VERSION ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} False if storage is full or blocked.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}
