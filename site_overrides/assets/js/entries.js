/** @file Loads what the site publishes about its entries, and the same about the reader's own. */

import { make } from "./dom.js";
import { learn } from "./known.js";
import { activate } from "./modules.js";
import { pins, setPins } from "./pins.js";
import { fold, loadJson, loadText, ownIdOf, pageUrl, ROOT, rebase } from "./site.js";

/**
 * @typedef {object} Facet
 * @property {string} key
 * @property {string} [game_key] What its game calls it, if another game has a filter of that name.
 * @property {string[]} [games] The ids of the games that have it, unless it is every game's.
 * @property {string} label
 * @property {"range" | "choice"} type
 * @property {boolean} signed
 * @property {string[]} values A choice's options.
 * @property {any[]} cells For each entry: a number or null, or for a choice a list of indexes into `values`.
 */

/**
 * @typedef {object} Bestiary The listed entries, in columns and by name.
 * @property {{id: string, name: string, columns: string[]}[]} games
 * @property {string[]} routes
 * @property {string[]} names
 * @property {string[]} folded
 * @property {string[]} summaries
 * @property {Facet[]} facets
 * @property {Record<string, string>} moved Where the entry at each former route is now.
 */

/* Most pages that show an entry have no use for this. */
const creations = () => import("./creations/playing.js");
/** @param {string} route */
const ownEntry = async (route) => (await creations()).ownEntry(route);

/**
 * Pins follow the entries that have moved.
 * @returns {Promise<Bestiary>}
 */
export async function loadBestiary() {
  const [published, { ownEntries, withOwnRows }] = await Promise.all([loadJson("data/bestiary.json"), creations()]);
  const bestiary = withOwnRows(published, await ownEntries());
  const { moved } = bestiary;
  if (pins().some((route) => Object.hasOwn(moved, route))) {
    setPins([...new Set(pins().map((route) => (Object.hasOwn(moved, route) ? moved[route] : route)))]);
  }
  return { ...bestiary, folded: bestiary.names.map(fold) };
}

/**
 * Loads something of an entry's. If that fails, the entry may have moved since the link was made.
 * @template T
 * @param {string} route
 * @param {(route: string) => Promise<T>} load
 */
async function following(route, load) {
  try {
    return await load(route.replaceAll("..", ""));
  } catch (error) {
    const { moved } = await loadBestiary().catch(() => Promise.reject(error));
    if (!Object.hasOwn(moved, route)) throw error;
    return load(moved[route]);
  }
}

/**
 * An entry as its game shapes it for engine requests.
 * @param {string} route
 * @returns {Promise<any>}
 */
export async function loadSheet(route) {
  if (!ownIdOf(route)) return following(route, (now) => loadJson(`data/sheets/${now}.json`));
  const { sheet, name } = await ownEntry(route);
  if (!sheet) throw new Error(`${name} cannot be used here.`);
  return sheet;
}

/**
 * The markup of an entry's page, and the address that its links start from.
 * @param {string} route
 * @returns {Promise<[string, string]>}
 */
export const loadPage = async (route) =>
  ownIdOf(route) ? [(await ownEntry(route)).page, ROOT.href] : [await loadText(pageUrl(route)), pageUrl(route)];

/**
 * A new copy of an entry's stat block, taken from its own page and headed at level 2.
 * @param {string} route
 * @returns {Promise<HTMLElement>}
 */
export const loadStatBlock = (route) => following(route, statBlockAt);

/** @param {string} route */
async function statBlockAt(route) {
  const block = partOfPage(...(await loadPage(route)), ".subject > *", pageUrl(route));
  /* The site's engine and scripts know only the games that it has entries of. */
  const isPlayable = !ownIdOf(route) || (await ownEntry(route)).game.is_used;
  if (isPlayable) activate(block);
  else for (const button of block.querySelectorAll("button")) button.replaceWith(...button.childNodes);
  return block;
}

/**
 * @param {string} markup An entry's page, in which the compiler has escaped the author's text.
 * @param {string} from The address that its links start from.
 * @param {string} selector
 * @param {string} [link] Where the entry's name leads.
 */
export function partOfPage(markup, from, selector, link) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const found = page.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error("It is not on this site.");
  learn(page);
  rebase(found, from);
  const block = document.adoptNode(found);
  for (const each of block.querySelectorAll("[id]")) each.removeAttribute("id");
  for (const heading of block.querySelectorAll("h1, h2")) {
    const lower = make(heading.tagName === "H1" ? "h2" : "h3", { class: heading.className });
    lower.append(
      ...(heading.tagName === "H1" && link ? [make("a", { href: link }, ...heading.childNodes)] : heading.childNodes),
    );
    heading.replaceWith(lower);
  }
  return block;
}
