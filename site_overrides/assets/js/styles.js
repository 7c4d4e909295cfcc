/** @file Loads the styles of something that only some pages come to show. */

import { make } from "./dom.js";
import { ASSETS } from "./site.js";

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
