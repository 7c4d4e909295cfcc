/** @file Reads a search such as "level 1 beasts that climb" as the bestiary's filters. */

import { runQuery } from "./bestiary-query.js";
import { onOwnChanged } from "./creations/store.js";
import { loadBestiary } from "./entries.js";
import { capitalised } from "./fields.js";
import { fold, pageUrl } from "./site.js";

/** @typedef {import("./entries.js").Facet} Facet */
/** @typedef {{facet: Facet, value: string, length: number}} Filter `length` is how much of the words it takes. */

const FILLER = /^(?:a|an|the|all|and|or|of|in|from|with|that|who|which|are|can|inflicts?|creatures?|monsters?|foes?) /;
const NUMBER = "(?:minus )?\\d+(?: (?:over|point) \\d+)?";
const RANGE = new RegExp(`^ ?(${NUMBER})(?: to (${NUMBER})| (?:and|or) (up|more|higher)| or (less|lower))?(?= )`);
const MOST_READINGS = 12;
const MOST_HITS = 5;

/** @type {import("./entries.js").Bestiary | undefined} */
let bestiary;
onOwnChanged(() => {
  bestiary = undefined;
});

/** @param {string} text Folding drops signs, so those in numbers become words first. */
const wordsOf = (text) =>
  fold(
    text
      .replace(/(?<=\s)[-−](?=\d)/g, "minus ")
      .replace(/(?<=\d)(?:[-–]|\.\.)(?=\d)/g, " to ")
      .replace(/(?<=\d)\+/g, " and up")
      .replace(/(?<=\d)\.(?=\d)/g, " point ")
      .replace(/[¼-¾⅛]/g, (sign) => sign.normalize("NFKD"))
      .replace(/(?<=\d)[/⁄](?=\d)/g, " over "),
  );

/** @param {string} words */
const numberIn = (words) => words.replace("minus ", "-").replace(" over ", "/").replace(" point ", ".");

/**
 * `level 1`, `level 1 to 3` or `level 4 and up`.
 * @param {Facet} facet
 * @param {string} label
 * @param {string} words
 * @returns {Filter[]}
 */
function rangeAt(facet, label, words) {
  const [whole, first, last, up, down] = (words.startsWith(label) && words.slice(label.length).match(RANGE)) || [];
  if (!whole) return [];
  const start = numberIn(first);
  const value = last ? `${start}..${numberIn(last)}` : up ? `${start}..` : down ? `..${start}` : start;
  return [{ facet, value, length: label.length + whole.length }];
}

/**
 * `beasts`, `swimming`, `fire immunity` or `immune to fire`.
 * @param {Facet} facet
 * @param {string} label
 * @param {string} words
 * @returns {Filter[]}
 */
function choicesAt(facet, label, words) {
  const [related = label] = (words.startsWith(label.slice(0, 4)) && words.match(/^\S+ to(?= )/)) || [];
  return facet.values.flatMap((value) => {
    const word = fold(value);
    const forms = [word, `${word}s`, word.replace(/y$/, "ies"), `${word}ing`, `${word}${word.at(-1)}ing`];
    return [`${label} ${word}`, `${word} ${label}`, `${related} ${word}`, ...forms]
      .filter((each) => word && words.startsWith(`${each} `))
      .map(({ length }) => ({ facet, value, length }));
  });
}

/**
 * Each filter that the most of the words' start can stand for. One word may be a choice in several.
 * @param {Facet[]} facets
 * @param {string} words Folded, with a space after each.
 */
function firstFilters(facets, words) {
  const found = facets.flatMap((facet) =>
    [facet.label, facet.key].flatMap((label) =>
      (facet.type === "range" ? rangeAt : choicesAt)(facet, fold(label), words),
    ),
  );
  const length = Math.max(0, ...found.map((each) => each.length));
  return facets.flatMap((facet) => found.find((each) => each.facet === facet && each.length === length) ?? []);
}

/** @param {Filter[]} filters */
const queryOf = (filters) => new URLSearchParams(filters.map(({ facet, value }) => [facet.key, value]));

/** @param {Filter} filter */
const describe = ({ facet, value }) =>
  `${facet.label}: ${capitalised(value.replace(/^\.\./, "up to ").replace(/\.\.$/, " and up").replace("..", " to "))}`;

/**
 * @param {string} text
 * @returns {Promise<import("./search.js").Hit[]>} If the words are all filters, a hit for each way to read them.
 */
export async function findFilters(text) {
  bestiary ??= await loadBestiary();
  const all = bestiary;
  /* A keyword says more than a family of the same name does. */
  const facets = all.facets.toSorted((a, b) => Number(a.key === "family") - Number(b.key === "family"));
  let readings = [{ filters: /** @type {Filter[]} */ ([]), rows: /** @type {number[]} */ ([]) }];
  let words = `${wordsOf(text)} `;
  while (words.trim()) {
    const found = firstFilters(facets, words);
    if (!found.length && !FILLER.test(words)) return [];
    words = found.length ? words.slice(found[0].length + 1) : words.replace(FILLER, "");
    if (!found.length) continue;
    readings = readings
      .flatMap(({ filters }) => found.map((filter) => [...filters, filter]))
      .map((filters) => ({ filters, rows: runQuery(all, queryOf(filters)).rows }))
      .sort((a, b) => Number(!a.rows.length) - Number(!b.rows.length))
      .slice(0, MOST_READINGS);
  }
  /* A reading is offered if it lists an entry that none before it does. */
  const listed = new Set();
  const useful = readings.filter(({ rows }) => rows.filter((row) => !listed.has(row) && listed.add(row)).length);
  const [game] = all.facets;
  return useful.slice(0, MOST_HITS).map(({ filters, rows }) => {
    const games = game.values.filter((_, at) => rows.some((row) => game.cells[row][0] === at));
    return {
      name: filters.map(describe).join(" · "),
      url: `${pageUrl("bestiary")}?${queryOf(filters)}`,
      detail: [`${rows.length} in the bestiary`, ...(game.values.length > 1 ? games : [])].join(" · "),
    };
  });
}
