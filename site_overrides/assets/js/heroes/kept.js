/** @file What each hero carries from one fight to the next. A player's sheet and a GM's tracker share it. */

import { saveFile } from "../downloads.js";
import { dismiss, notify } from "../notices.js";
import { recall, remember, storageKey } from "../storage.js";
import { onStoredChange } from "../stored-changes.js";

/**
 * @typedef {object} Carried One item of a fight's `roster`.
 * @property {string} creature The route of the hero's page.
 * @property {string} [name]
 * @property {Record<string, number>} [now]
 * @property {Record<string, number>} [used]
 * @property {string[]} [conditions]
 * @property {string} [fate]
 */

const PREFIX = "hero:";
/** @type {Map<string, string | null>} By route, the stored text that has been reported. */
const damaged = new Map();

/** @param {string} route */
function storedText(route) {
  try {
    return localStorage.getItem(storageKey(PREFIX + route));
  } catch {
    return null;
  }
}

/** @param {any} counts */
const areCounts = (counts = {}) => counts?.constructor === Object && Object.values(counts).every(Number.isInteger);

/**
 * @param {any} value
 * @param {string} route
 * @returns {value is Carried}
 */
export function isCarried(value, route) {
  const { creature, now, used, conditions = [], name = "", fate = "" } = value ?? {};
  const areWords = Array.isArray(conditions) && [name, fate, ...conditions].every((each) => typeof each === "string");
  return creature === route && areWords && areCounts(now) && areCounts(used);
}

/**
 * Until the reader starts afresh, what is stored stays as it is, and the hero counts as having nothing kept.
 * @param {string} route
 * @param {string} [name]
 */
export function reportDamaged(route, name = route) {
  const text = storedText(route);
  if (text === null) return;
  damaged.set(route, text);
  const notice = PREFIX + route;
  function startAfresh() {
    if (storedText(route) === text) localStorage.removeItem(storageKey(notice));
    dismiss(notice);
    dispatchEvent(new StorageEvent("storage", { key: storageKey(notice) }));
  }
  const what = `What this browser kept for ${name} is damaged, or from a newer version of this site.`;
  notify(notice, `${what} It is left as it is, and no change is kept until you start afresh.`, {
    action: ["Save it as a file", () => saveFile(`${route.split("/").at(-1)}.json`, text)],
    other: ["Start afresh", startAfresh],
  });
}

/** @param {string} route */
export const isDamaged = (route) => damaged.get(route) === storedText(route);

/**
 * @param {string} route
 * @param {string} [name] For the report, if it is damaged.
 * @returns {Carried | undefined}
 */
export function keptHero(route, name) {
  if (isDamaged(route)) return undefined;
  const value = recall(PREFIX + route);
  if (isCarried(value, route)) return value;
  reportDamaged(route, name);
}

/**
 * @param {Carried} hero
 * @returns {boolean} Whether it is kept. If not, the reader has been told why.
 */
export function keepHero(hero) {
  const { creature: route, name = route } = hero;
  keptHero(route, name);
  if (isDamaged(route)) reportDamaged(route, name);
  else if (remember(PREFIX + route, hero)) return true;
  else notify(PREFIX, `Changes to ${name} will be lost when you leave this page: storage is full or blocked.`);
  return false;
}

/** @param {() => void} listener Called when another tab may have changed a hero, or the reader has started one afresh. */
export const onHeroChanged = (listener) => onStoredChange(PREFIX, listener);
