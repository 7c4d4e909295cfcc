/** @file The entries that a calculator offers. */

import { onOwnChanged } from "./creations/store.js";
import { loadBestiary } from "./entries.js";
import { tellApart } from "./namesakes.js";

/**
 * Routes and labels for a list to pick from.
 * @param {string} tag A calculator's, which starts with the id of its game.
 * @param {Record<string, string>} wanted A value for each of some facets, such as `{kind: "Creature"}`.
 * @returns {Promise<[string, string][]>}
 */
async function entryOptions(tag, wanted) {
  const { games, routes, names, summaries, facets } = await loadBestiary();
  const [own] = games.filter(({ id }) => tag.startsWith(`${id}-`)).sort((a, b) => b.id.length - a.id.length);
  const tests = Object.entries({ ...(own && { game: own.name }), ...wanted }).map(([key, value]) => {
    const named = facets.filter((each) => each.type === "choice" && (each.game_key ?? each.key) === key);
    return (/** @type {number} */ row) => named.some((each) => each.cells[row].includes(each.values.indexOf(value)));
  });
  const repeated = (/** @type {number} */ row) => names[row] === names[row - 1] || names[row] === names[row + 1];
  const options = routes.flatMap((route, row) =>
    tests.every((test) => test(row)) ? [[route, repeated(row) ? `${names[row]} (${summaries[row]})` : names[row]]] : [],
  );
  const labels = tellApart(options.map(([route, label]) => [label, `${label} · ${route}`]));
  return options.map(([route], index) => [route, labels[index]]);
}

/**
 * Gives them now, and again whenever the reader's own creations change.
 * @param {string} tag
 * @param {Record<string, string>} wanted
 * @param {(options: [string, string][]) => void} show
 */
export function watchOptions(tag, wanted, show) {
  const list = () => entryOptions(tag, wanted).then(show, () => {});
  onOwnChanged(list);
  list();
}
