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
/** @type {Map<string, string | null>} By key, the stored text that has been reported. */
const damaged = new Map();

/** @param {string} key */
function storedText(key) {
  try {
    return localStorage.getItem(storageKey(PREFIX + key));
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
 * Until the reader starts afresh, what is stored stays as it is, and counts as nothing.
 * @param {string} key A hero's route, or that of something more that is kept of them.
 * @param {string} [name]
 */
export function reportDamaged(key, name = key) {
  const text = storedText(key);
  if (text === null) return;
  damaged.set(key, text);
  const notice = PREFIX + key;
  function startAfresh() {
    if (storedText(key) === text) localStorage.removeItem(storageKey(notice));
    dismiss(notice);
    dispatchEvent(new StorageEvent("storage", { key: storageKey(notice) }));
  }
  const what = `What this browser kept for ${name} is damaged, or from a newer version of this site.`;
  notify(notice, `${what} It is left as it is, and no change is kept until you start afresh.`, {
    action: ["Save it as a file", () => saveFile(`${key.split("/").at(-1)}.json`, text)],
    other: ["Start afresh", startAfresh],
  });
}

/** @param {string} key */
export const isDamaged = (key) => damaged.get(key) === storedText(key);

/**
 * @param {string} key
 * @param {(value: any) => boolean} isWhole
 * @param {string} [name] For the report, if it is damaged.
 * @returns {any}
 */
export function readKept(key, isWhole, name) {
  if (isDamaged(key)) return undefined;
  const value = recall(PREFIX + key);
  if (isWhole(value)) return value;
  reportDamaged(key, name);
}

/**
 * @param {string} key It must have been read, so that damage is known.
 * @param {unknown} value
 * @param {string} name
 * @returns {boolean} Whether it is kept. If not, the reader has been told why.
 */
export function writeKept(key, value, name) {
  if (isDamaged(key)) reportDamaged(key, name);
  else if (remember(PREFIX + key, value)) return true;
  else notify(PREFIX, `Changes to ${name} will be lost when you leave this page: storage is full or blocked.`);
  return false;
}

/** @type {(route: string, name?: string) => Carried | undefined} */
export const keptHero = (route, name) => readKept(route, (value) => isCarried(value, route), name);

/** @param {Carried} hero */
export function keepHero(hero) {
  const { creature: route, name = route } = hero;
  keptHero(route, name);
  return writeKept(route, hero, name);
}

/** @param {() => void} listener Called when another tab may have changed a hero, or the reader has started one afresh. */
export const onHeroChanged = (listener) => onStoredChange(PREFIX, listener);
