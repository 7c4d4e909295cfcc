/** @file What the build has asked the engine already: each roll's outcomes, and pages' first answers. */

import { loadJson } from "./site.js";

/** @typedef {import("./engine.js").Answer} Answer */
/** @typedef {{dice: number[][], totals: number[], picks: number[], outcomes: object[]}} Table */

/** @type {Map<string, Table>} */
const tables = new Map();
/** @type {Map<string, Answer>} */
const answers = new Map();

/** @param {object} request Neither the order of its fields matters, nor those that are empty. */
const keyOf = (request) =>
  JSON.stringify(request, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, value[key] ?? undefined]),
        )
      : value,
  );

/** @param {Document} page */
export function learn(page) {
  const holder = /** @type {HTMLTemplateElement | null} */ (page.querySelector("template[data-known]"));
  const known = JSON.parse(holder?.content.textContent ?? "{}");
  for (const [request, answer] of known.answers ?? []) answers.set(keyOf(request), answer);
  for (const [request, found] of known.rolls ?? []) {
    for (const [table, changes] of found) {
      for (const change of changes) tables.set(keyOf({ ...request, ...change }), table);
    }
  }
}

/**
 * The first answers for an encounter or a builder are in a file of their own. Without it, the engine is asked.
 * @param {string} route
 */
export async function loadFirstAnswers(route) {
  const known = await loadJson(`data/first/${route.replaceAll("..", "")}.json`).catch(() => ({}));
  const sheetAt = (/** @type {string} */ at) => known.cast.find((/** @type {any} */ sheet) => sheet.route === at);
  for (const [request, answer] of known.answers ?? []) {
    answers.set(keyOf({ ...request, cast: request.cast.map(sheetAt) }), answer);
  }
}

/** @param {object} request */
export const knownAnswer = (request) => structuredClone(answers.get(keyOf(request)));

/**
 * A number from 0 up to `sides`, with each as likely as the others.
 * @param {number} sides
 * @returns {number}
 */
function throwDie(sides) {
  const [drawn] = crypto.getRandomValues(new Uint32Array(1));
  return drawn < 2 ** 32 - (2 ** 32 % sides) ? drawn % sides : throwDie(sides);
}

/**
 * Throws a roll's dice and looks up the result, which has no working.
 * @param {object} request
 * @returns {Answer | undefined}
 */
export function knownRoll(request, die = throwDie) {
  const table = tables.get(keyOf(request));
  if (!table) return;
  const dice = [];
  let place = 0;
  for (const [count, lowest, highest] of table.dice) {
    place *= count * (highest - lowest) + 1;
    for (let thrown = 0; thrown < count; thrown++) {
      const face = die(highest - lowest + 1);
      dice.push(lowest + face);
      place += face;
    }
  }
  return { ok: true, dice, total: table.totals[place], ...table.outcomes[table.picks[place]] };
}

learn(document);
