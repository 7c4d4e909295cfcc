/** @file The hero whom the reader plays in each game. */

import { notify } from "../notices.js";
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
