/**
 * @file What to print and how, read from the print page's query.
 * `of` names an entry, a family, an encounter or a term, and `*` all creatures. `filter` holds a bestiary query.
 * `copies=2` prints every card twice, and `count=ROUTE:3` one of them three times.
 */

import { runQuery } from "../bestiary-query.js";
import { NOT_HERE } from "../creations/playing.js";
import { loadBestiary } from "../entries.js";
import { ownIdOf } from "../site.js";

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} system
 * @property {"creature" | "hero" | "party" | "encounter" | "other" | "term"} role
 * @property {number} [extra] An index into `extras`.
 * @property {string} [file] Where its stat block is, if that is not on a page.
 * @property {URLSearchParams} [adjustment] What its game must change in its page's stat block.
 * @property {string[]} [reminders] The routes of the terms that it inflicts.
 * @property {string} [label] What kind of term it is.
 * @property {string} [reminder] A term in one line.
 */

/** @typedef {{width: number, height: number}} Extent In millimetres. */
/** @typedef {Extent & {inset: number, type_sizes: number[]}} Size */

/**
 * @typedef {object} CardIndex
 * @property {Record<string, Card>} cards
 * @property {Record<string, string[]>} decks The cards that a family, a party or an encounter stands for.
 * @property {string[]} adjusting The games that have an `adjust.js`.
 * @property {string[]} extras Markup that only a card has, such as tick boxes.
 * @property {Record<string, string>} notices
 * @property {Record<string, [string, string][]>} choices
 * @property {Record<string, boolean>} switches
 * @property {Record<string, Size>} sizes
 * @property {Record<string, Extent>} papers
 * @property {number} bleed
 * @property {number} max_copies
 */

/**
 * Every setting, with the default for one that is missing or unknown. A switch is "1" or "0".
 * @param {CardIndex} index
 * @param {URLSearchParams} query
 */
export function settingsOf(index, query) {
  /** @type {Record<string, string>} */
  const settings = { copies: String(countIn(index, query.get("copies") ?? "") || 1) };
  /** @type {(name: string, values: string[]) => void} */
  const choose = (name, values) => {
    settings[name] = values.find((value) => value === query.get(name)) ?? values[0];
  };
  for (const [name, choices] of Object.entries(index.choices))
    choose(
      name,
      choices.map(([value]) => value),
    );
  for (const [name, on] of Object.entries(index.switches)) choose(name, on ? ["1", "0"] : ["0", "1"]);
  return settings;
}

/**
 * @param {CardIndex} index
 * @param {string} text
 */
const countIn = (index, text) => (/^\d+$/.test(text) ? Math.min(Number(text), index.max_copies) : null);

/**
 * Gives `ROUTE?level=4` a card, if the site has none and its game can make one. Its tick boxes would be wrong.
 * @param {CardIndex} index
 * @param {string} address
 */
function addAdjusted({ cards, adjusting }, address) {
  const [route, query] = address.split("?");
  if (!query || Object.hasOwn(cards, address) || !Object.hasOwn(cards, route)) return;
  const { extra, name, ...card } = cards[route];
  if (card.role !== "creature" || !adjusting.includes(card.system)) return;
  cards[address] = { ...card, name: `${name} (${query.replace("=", " ")})`, adjustment: new URLSearchParams(query) };
}

/**
 * How many of each card to print, by route, and a sentence for each thing that was asked for in vain.
 * @param {CardIndex} index
 * @param {URLSearchParams} query
 */
export async function selectionOf(index, query) {
  const { cards, decks } = index;
  /** @type {(route: string) => string[]} */
  const expand = (route) => {
    if (route === "*") return Object.keys(cards).filter((each) => cards[each].role === "creature");
    addAdjusted(index, route);
    return Object.hasOwn(decks, route) ? decks[route] : Object.hasOwn(cards, route) ? [route] : [];
  };
  const named = query.getAll("of");
  const faults = named
    .filter((route) => route !== "*" && !expand(route).length)
    .map((route) =>
      ownIdOf(route)
        ? `A creation could not be printed. ${NOT_HERE}`
        : `“${route}” is not on this site. It may have been renamed; find it in the bestiary.`,
    );
  let routes = named.flatMap(expand);
  if (query.has("filter")) {
    const bestiary = await loadBestiary();
    const { rows } = runQuery(bestiary, new URLSearchParams(query.get("filter") ?? ""));
    routes = routes.concat(rows.map((row) => bestiary.routes[row]));
  }
  const { player, copies } = settingsOf(index, query);
  if (player === "1") routes = routes.filter((route) => cards[route].role === "creature");

  const counts = new Map(routes.map((route) => [route, cards[route].role === "encounter" ? 1 : Number(copies)]));
  for (const each of query.getAll("count")) {
    const colon = each.lastIndexOf(":");
    const [route, count] = [each.slice(0, colon), countIn(index, each.slice(colon + 1))];
    const meant = Object.hasOwn(cards, route) ? [route] : expand(route);
    for (const one of meant) if (count !== null && counts.has(one)) counts.set(one, count);
  }
  return { counts, faults };
}
