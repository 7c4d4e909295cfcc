/** @file The reader's party in each game: its numbers, and its heroes' names and scores. */

import { notify } from "../notices.js";
import { recall, remember } from "../storage.js";
import { isRecord } from "./files.js";

/**
 * @param {"party" | "roster" | "draft"} what
 * @param {string} game
 * @param {unknown} value
 */
export function keep(what, game, value) {
  if (!remember(`${what}:${game}`, value)) {
    notify("party", `Your ${what} will be lost when you leave this page: storage is full or blocked.`);
  }
}

/** @param {string} game */
export const savedRoster = (game) => recall(`roster:${game}`);

/**
 * A plan as it is for the reader's party, if they have saved one.
 * @param {string} game
 * @param {Record<string, any>} plan
 */
export function forParty(game, plan) {
  const party = recall(`party:${game}`);
  return isRecord(party) ? { ...plan, party } : plan;
}
