/** @file Loads the module that an element names in `data-module`. */

import { notify } from "./notices.js";
import { ASSETS } from "./site.js";

/** @param {ParentNode} within It settles once they have all loaded or failed. */
export function activate(within) {
  const names = new Set([...within.querySelectorAll("[data-module]")].map((each) => each.getAttribute("data-module")));
  const load = (/** @type {string | null} */ name) =>
    import(new URL(name ?? "", ASSETS).href).catch((error) => {
      console.error(error);
      notify("module", "Part of this page did not load. The connection dropped, or the site has been updated.", {
        action: ["Reload", () => location.reload()],
      });
    });
  return Promise.all([...names].map(load));
}
