/** @file Puts the reader's valid creations among the site's entries: in the bestiary, in search and on cards. */

import { fold, ownIdOf } from "../site.js";
import { bringUpToDate, compileLent, staleCreations } from "./compiling.js";
import { compiledOf, creation, loadCompiled } from "./store.js";

/** @typedef {import("./store.js").Playable} Playable */
/** @typedef {import("../entries.js").Bestiary} Bestiary */

export const NOT_HERE = "It is a reader's own, and this browser has no valid copy. Keep it or mend it in the workshop.";
const MARK = "Your own";

/**
 * A list does not wait for the compiler. `onOwnChanged` says when to ask again.
 * @param {boolean} [withLent]
 * @returns {Promise<Playable[]>}
 */
export async function ownEntries(withLent) {
  bringUpToDate();
  return (await loadCompiled(withLent)).flatMap((each) => each.playable ?? []);
}

/** @param {string} route It waits for the compiler, if the entry is out of date. */
export async function ownEntry(route) {
  const id = ownIdOf(route) ?? "";
  if (!creation(id)) await compileLent((await compiledOf(id))?.lent ?? []);
  else if ((await staleCreations()).some((each) => each.id === id)) await bringUpToDate();
  const found = (await compiledOf(id))?.playable;
  if (!found) throw new Error(NOT_HERE);
  return found;
}

/** @returns {Promise<import("../name-search.js").Row[]>} */
export const ownNames = async () =>
  (await ownEntries()).map(({ search: [name, route, detail, parts] }) => [name, route, `${MARK} · ${detail}`, parts]);

/**
 * Each goes to its place by name, and the bestiary gains a filter for them.
 * @param {Bestiary} bestiary It is changed.
 * @param {Playable[]} own
 */
export function withOwnRows(bestiary, own) {
  const listed = own.filter((each) => each.facts);
  if (!listed.length) return bestiary;
  const { games, routes, names, summaries, facets } = bestiary;
  const cells = routes.map(() => [1]);
  facets.push({ key: "made-by", label: "Made by", type: "choice", signed: false, values: ["You", "This site"], cells });
  const keys = names.map(fold);
  for (const { route, name, summary, game, facts } of listed) {
    const key = fold(name);
    const row = keys.findLastIndex((each) => each <= key) + 1;
    if (!games.some(({ id }) => id === game.id)) games.push({ id: game.id, name: game.name, columns: [] });
    keys.splice(row, 0, key);
    routes.splice(row, 0, route);
    names.splice(row, 0, name);
    summaries.splice(row, 0, `${MARK} · ${summary}`);
    for (const facet of facets) facet.cells.splice(row, 0, cellOf(facet, { ...facts, "made-by": "You" }[facet.key]));
  }
  return bestiary;
}

/**
 * @param {import("../entries.js").Facet} facet A choice that it lacks is added to it.
 * @param {any} fact
 */
function cellOf({ type, values }, fact) {
  if (type === "range") return fact ?? null;
  const words = [...new Set([fact ?? []].flat().map(String))];
  return words.map((word) => (values.includes(word) ? values.indexOf(word) : values.push(word) - 1));
}

/** @param {import("../cards/selection.js").CardIndex} index It is changed. */
export async function withOwnCards(index) {
  for (const { route, card, deck, game, notice } of await ownEntries(true)) {
    if (!card) continue;
    const reminders = card.reminders?.filter((term) => Object.hasOwn(index.cards, term));
    index.cards[route] = { ...card, reminders, extra: card.extra ? index.extras.push(card.extra) - 1 : undefined };
    index.notices[game.id] ??= notice;
    if (deck) index.decks[route] = deck;
  }
  for (const [route, deck] of Object.entries(index.decks)) {
    if (route.startsWith("~")) index.decks[route] = deck.filter((each) => Object.hasOwn(index.cards, each));
  }
  return index;
}
