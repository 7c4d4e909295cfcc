/**
 * @file Filtering and sorting the bestiary, by a query that is the page's URL.
 * `role=brute&role=hexer` includes either, `not-role=brute` excludes, `level=1..3` is a range, `q` is part of a
 * name, and `sort=-level` sorts downwards.
 */

import { filterNames } from "./name-search.js";

/** @typedef {import("./entries.js").Bestiary & {others?: string[]}} Bestiary `others` are the kinds that are not creatures. */
/** @typedef {import("./entries.js").Facet} Facet */

const LARGEST_DENOMINATOR = 16;
const WHOLE_SETS = ["kind", "family"];

/**
 * `1/8` for 0.125. A number above 1 stays as it is.
 * @param {number} value
 */
export function asFraction(value) {
  for (let below = 2; value > 0 && value < 1 && below <= LARGEST_DENOMINATOR; below++) {
    if (Math.round(value * below) / below === value) return `${Math.round(value * below)}/${below}`;
  }
  return String(value);
}

/** @param {string} text */
function fromFraction(text) {
  const [above, below] = text.split("/").map((part) => Number.parseFloat(part.replace(",", ".")));
  return above / (below || 1);
}

/**
 * Safari before 17 ignores the value in `query.delete(name, value)`, and in `has`.
 * @param {URLSearchParams} query
 * @param {string} name
 * @param {(value: string) => boolean} unwanted
 */
export function removeValues(query, name, unwanted) {
  const kept = query.getAll(name).filter((value) => !unwanted(value));
  query.delete(name);
  for (const value of kept) query.append(name, value);
}

/**
 * @param {URLSearchParams} query
 * @param {Facet} facet
 * @returns {[string, string]} The lowest and highest value, each blank if it is open.
 */
export function rangeOf(query, facet) {
  const [low, high = low] = (query.get(facet.key) ?? "").split("..");
  return [low, high];
}

/**
 * @param {URLSearchParams} query
 * @param {Facet} facet
 * @returns {((row: number) => boolean) | null} The facet's test, if the query uses it.
 */
function testOf(query, facet) {
  const { cells } = facet;
  if (facet.type === "range") {
    const [low, high] = rangeOf(query, facet).map(fromFraction);
    if (Number.isNaN(low) && Number.isNaN(high)) return null;
    return (row) => cells[row] !== null && !(cells[row] < low) && !(cells[row] > high);
  }
  const [wanted, barred] = [facet.key, `not-${facet.key}`].map(
    (name) => new Set(query.getAll(name).map((value) => facet.values.indexOf(value))),
  );
  if (!wanted.size && !barred.size) return null;
  return (row) => {
    const held = /** @type {number[]} */ (cells[row]);
    return (!wanted.size || held.some((index) => wanted.has(index))) && !held.some((index) => barred.has(index));
  };
}

/**
 * The matching rows in order, and for each facet the rows that match every other one, from which its counts come.
 * @param {Bestiary} bestiary
 * @param {URLSearchParams} query
 */
export function runQuery(bestiary, query) {
  const { matches, forgiven } = filterNames(bestiary.folded, query.get("q") ?? "");
  const tests = bestiary.facets.flatMap((facet) => {
    const test = testOf(query, facet);
    return test ? [{ facet, test, alone: /** @type {number[]} */ ([]) }] : [];
  });
  /** @type {number[]} */
  const rows = [];
  matches.forEach((named, row) => {
    if (!named) return;
    let failed = null;
    for (const each of tests) {
      if (each.test(row)) continue;
      if (failed) return;
      failed = each;
    }
    (failed ? failed.alone : rows).push(row);
  });
  const kinds = bestiary.facets.find((facet) => facet.key === "kind");
  const isCreature = (/** @type {number} */ row) =>
    !kinds || !bestiary.others?.includes(kinds.values[kinds.cells[row][0]]);
  /* Spells, items and the like are listed when their kind or family is chosen, or when no creature matches. */
  const isListed = WHOLE_SETS.some((key) => query.has(key)) || !rows.some(isCreature) ? () => true : isCreature;
  /** @param {Facet} facet */
  const without = (facet) =>
    rows
      .concat(tests.find((each) => each.facet === facet)?.alone ?? [])
      .filter((row) => WHOLE_SETS.includes(facet.key) || isListed(row));
  const active = tests.map((each) => each.facet);
  return { rows: sorted(rows.filter(isListed), bestiary, query.get("sort") ?? ""), without, active, forgiven };
}

/**
 * How many of some rows each of a facet's choices would list: those that have it, and no other that is excluded.
 * @param {URLSearchParams} query
 * @param {Facet} facet
 * @param {number[]} rows
 */
export function countChoices(query, facet, rows) {
  const barred = query.getAll(`not-${facet.key}`).map((value) => facet.values.indexOf(value));
  const counts = new Uint32Array(facet.values.length);
  for (const row of rows) {
    const held = /** @type {number[]} */ (facet.cells[row]);
    for (const index of held) if (!barred.some((other) => other !== index && held.includes(other))) counts[index]++;
  }
  return counts;
}

/**
 * @param {number[]} rows In the order of their names.
 * @param {Bestiary} bestiary
 * @param {string} sort
 */
function sorted(rows, bestiary, sort) {
  const direction = sort.startsWith("-") ? -1 : 1;
  const facet = bestiary.facets.find((each) => each.key === sort.replace(/^-/, ""));
  if (!facet) return direction > 0 ? rows : rows.toReversed();
  /** @type {(row: number) => number | null} */
  const key = (row) => (facet.type === "range" ? facet.cells[row] : (facet.cells[row][0] ?? null));
  /* Entries without the value come last in both directions. */
  return rows.toSorted(
    (a, b) => Number(key(a) === null) - Number(key(b) === null) || direction * ((key(a) ?? 0) - (key(b) ?? 0)),
  );
}
