/** @file Notices when a stored value may have changed behind a page's back. */

import { storageKey } from "./storage.js";

/** @param {() => void} listener Called when Back brings this page back as it was. It has heard nothing meanwhile. */
export function onRestored(listener) {
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/**
 * @param {string} name It may end in a colon, and then stands for all the names that start with it.
 * @param {() => void} listener Called when another tab changes it, or when Back brings this page back as it was.
 */
export function onStoredChange(name, listener) {
  const own = storageKey(name);
  /* There is no key when all of the storage is cleared. */
  addEventListener(
    "storage",
    ({ key }) => (!key || (own.endsWith(":") ? key.startsWith(own) : key === own)) && listener(),
  );
  onRestored(listener);
}
