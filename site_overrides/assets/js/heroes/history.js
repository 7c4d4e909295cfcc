/** @file The steps of a player's sheet, for undo, and one step in a link. */

import { ask } from "../engine.js";
import { pack, unpack } from "../packing.js";
import { pageUrl } from "../site.js";
import { isCarried, keepHero, keptHero, readKept, reportDamaged, writeKept } from "./kept.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} steps
 * @property {import("./kept.js").Carried} [kept]
 * @property {object} [saved] The rest of the sheet: the round, prompts, and what ends with the fight.
 */
/** @typedef {{all: Step[], at: number}} History Any step after `at` can be redone. */
/** @typedef {{route: string, name: string}} Hero */

const MOST_STEPS = 50;
const LINK = "#sheet=";
const LINK_VERSION = "1";
const MAX_LINK = 16_000;
export const DAMAGED_LINK = "The link is damaged or cut short. Ask for it again.";

/** @param {Hero} hero */
const keyOf = ({ route }) => `${route}:steps`;

/** @type {(step: any, route: string) => boolean} */
const isStep = (step, route) =>
  typeof step?.title === "string" && Array.isArray(step.steps) && (!step.kept || isCarried(step.kept, route));

/** @type {(history: History, step: Step) => History} */
export function withStep({ all, at }, step) {
  const steps = [...all.slice(0, at + 1), step].slice(-MOST_STEPS - 1);
  return { all: steps, at: steps.length - 1 };
}

/**
 * What a tracker in this browser has done to the hero since is one more step.
 * @param {Hero} hero
 * @returns {History}
 */
export function storedHistory(hero) {
  const { route, name } = hero;
  const isWhole = (/** @type {any} */ found) =>
    Array.isArray(found?.all) &&
    Number.isInteger(found.at) &&
    found.all[found.at] &&
    found.all.every((/** @type {any} */ step) => isStep(step, route));
  const kept = keptHero(route, name);
  const history = readKept(keyOf(hero), isWhole, name) ?? { all: [{ title: "", steps: [], kept }], at: 0 };
  const last = history.all[history.at];
  if (JSON.stringify(last.kept) === JSON.stringify(kept)) return history;
  return withStep(history, kept ? { ...last, title: "Changed in a fight", steps: [], kept } : { title: "", steps: [] });
}

/** @type {(hero: Hero, history: History) => boolean} */
export function keepHistory(hero, history) {
  const step = history.all[history.at];
  step.kept ??= { creature: hero.route };
  return keepHero(step.kept) && writeKept(keyOf(hero), history, hero.name);
}

/**
 * Asks about the hero as this browser has them. Whatever the engine cannot read of that is reported and left out.
 * @param {Hero} hero
 * @param {Record<string, unknown>} request
 */
export async function askAsKept(hero, request) {
  const asked = (/** @type {Partial<Step>} */ { kept, saved }) => ask({ ...request, kept, saved }, { quiet: true });
  const history = storedHistory(hero);
  const step = history.all[history.at];
  const answer = await asked(step);
  if (answer.ok || !(await asked({})).ok) return { history, answer };
  reportDamaged((await asked({ kept: step.kept })).ok ? keyOf(hero) : hero.route, hero.name);
  const left = storedHistory(hero);
  return { history: left, answer: await asked(left.all[left.at]) };
}

/** @type {(hero: Hero, step: Step) => Promise<string>} */
export async function linkTo({ route }, { kept, saved }) {
  const fragment = `${LINK}${LINK_VERSION}.${await pack({ kept, saved })}`;
  if (fragment.length > MAX_LINK) throw new Error("This sheet is too long for a link. End some conditions first.");
  return pageUrl(route) + fragment;
}

/**
 * @param {Hero} hero
 * @param {string} fragment
 * @returns {Promise<Step | undefined>} Nothing if the fragment is not meant to hold a sheet.
 */
export async function stepIn({ route }, fragment) {
  if (!fragment.startsWith(LINK)) return undefined;
  const [version, code = ""] = fragment.slice(LINK.length).split(".");
  if (/^\d+$/.test(version) && version !== LINK_VERSION)
    throw new Error("The link is from another version of this site.");
  const sent = version === LINK_VERSION && fragment.length <= MAX_LINK ? await unpack(code) : null;
  /* The hero's page may have moved since. */
  const kept = { ...sent?.kept, creature: route };
  if (!(sent?.kept && isCarried(kept, route))) throw new Error(DAMAGED_LINK);
  return { title: "Opened from a link", steps: [], kept, saved: sent.saved };
}
