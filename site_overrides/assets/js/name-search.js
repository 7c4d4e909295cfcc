/** @file Ranks names against what a reader typed, forgiving accents, capitals and a slip. */

import { fold } from "./site.js";

/** @typedef {[string, string, string, [string, string][], string[]?]} Row Name, route, detail, parts, aliases. */
/** @typedef {{name: string, route: string, anchor: string, detail: string, keys: string[], part: boolean}} Name */

const EXACT_ENOUGH = 3;
const SLIPPED = 5;

/**
 * @param {Row[]} rows
 * @returns {Name[]}
 */
export const readNames = (rows) =>
  rows.flatMap(([name, route, detail, parts, aliases = []]) => [
    { name, route, anchor: "", detail, keys: [name, ...aliases].map(fold), part: false },
    ...parts.map(([part, anchor]) => ({
      name: part,
      route,
      anchor,
      detail: `${name} · ${detail}`,
      keys: [fold(part)],
      part: true,
    })),
  ]);

/**
 * Whether one slip at most (a letter wrong, missing, extra or swapped) turns `typed` into `word`, or its start.
 * @param {string} typed
 * @param {string} word
 */
function withinASlip(typed, word) {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  /** @type {(skipTyped: number, skipWord: number) => boolean} */
  const agrees = (skipTyped, skipWord) => word.startsWith(typed.slice(at + skipTyped), at + skipWord);
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  return agrees(1, 1) || agrees(1, 0) || agrees(0, 1) || (swapped && agrees(2, 2));
}

/**
 * Lower is better.
 * @param {string} key
 * @param {string} query
 * @param {string[]} typed
 */
function distance(key, query, typed) {
  if (key === query) return 0;
  if (key.startsWith(query)) return 2;
  const words = key.split(" ");
  let slips = 0;
  for (const each of typed) {
    if (words.some((word) => word.startsWith(each))) continue;
    if (each.length > 2 && key.includes(each)) slips += 0.75;
    else if (each.length > 3 && words.some((word) => withinASlip(each, word))) slips += 1;
    else return query.length > 3 && withinASlip(query, key) ? 6 : Number.POSITIVE_INFINITY;
  }
  return slips && Math.abs(key.length - query.length) < 2 ? 3 + 2 * slips : 3 + 4 * slips;
}

/**
 * @param {Name[]} names
 * @param {string} text
 * @param {number} most
 */
export function findNames(names, text, most) {
  const query = fold(text);
  const typed = query.split(" ");
  if (!query) return [];
  const ranked = names
    .map((name) => ({
      name,
      score: Math.min(...name.keys.map((key) => distance(key, query, typed))) + (name.part ? 1.5 : 0),
    }))
    .filter(({ score }) => Number.isFinite(score))
    .sort((a, b) => a.score - b.score || a.name.name.length - b.name.name.length);
  /* When something has just the name that was typed, it was no typo. */
  return ranked
    .filter(({ score }) => ranked[0].score > EXACT_ENOUGH || score < SLIPPED)
    .slice(0, most)
    .map(({ name }) => name);
}
