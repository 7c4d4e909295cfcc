/** @file The hero whom the reader plays in each game. */

import { make } from "../dom.js";
import { notify } from "../notices.js";
import { ASSETS } from "../site.js";
import { recall, remember } from "../storage.js";

/** @returns {Record<string, import("./history.js").Hero>} */
const everyGame = () => ({ .../** @type {object} */ (recall("playing")) });

/** @param {string} game */
export function played(game) {
  const hero = everyGame()[game];
  return typeof hero?.route === "string" && typeof hero.name === "string" ? hero : undefined;
}

/**
 * @param {string} game
 * @param {import("./history.js").Hero} [hero] Without one, the reader plays nobody.
 */
export function play(game, hero) {
  const others = Object.entries(everyGame()).filter(([each]) => each !== game);
  const all = hero ? [...others, [game, hero]] : others;
  /* With nothing here, a foe's page loads none of this. */
  if (!remember("playing", all.length ? Object.fromEntries(all) : null)) {
    notify("playing", "Whom you play cannot be kept: storage is full or blocked.");
  }
}

/** For a page that is not a hero's own. */
export function loadStyles() {
  const href = new URL("css/pages/hero.css", ASSETS).href;
  if (![...document.querySelectorAll("link")].some((each) => each.href === href)) {
    document.head.append(make("link", { rel: "stylesheet", href }));
  }
}
