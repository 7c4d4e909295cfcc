/** @file Loads the module that an element names in `data-module`, and the styles that a module needs. */

import { make } from "./dom.js";
import { notify } from "./notices.js";
import { ASSETS } from "./site.js";

/** @param {ParentNode} within */
export function activate(within) {
  const names = new Set([...within.querySelectorAll("[data-module]")].map((each) => each.getAttribute("data-module")));
  for (const name of names) {
    import(new URL(name ?? "", ASSETS).href).catch((error) => {
      console.error(error);
      notify("module", "Part of this page did not load. The connection dropped, or the site has been updated.", {
        action: ["Reload", () => location.reload()],
      });
    });
  }
}

/**
 * @param {string} name A sheet in css/pages.
 * @returns {Promise<unknown>} Settles once it has loaded or failed, unless the page had it already.
 */
export async function loadStyles(name) {
  const href = new URL(`css/pages/${name}.css`, ASSETS).href;
  if ([...document.querySelectorAll("link")].some((each) => each.href === href)) return;
  const link = document.head.appendChild(make("link", { rel: "stylesheet", href }));
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}
