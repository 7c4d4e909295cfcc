/** @file Reads a search such as "level 1 beasts that climb" as the bestiary's filters. */

import { runQuery } from "./bestiary-query.js";
import { onOwnChanged } from "./creations/store.js";
import { loadBestiary } from "./entries.js";
import { capitalised } from "./fields.js";
import { fold, pageUrl } from "./site.js";

/** @typedef {import("./entries.js").Facet} Facet */

const FILLER = /^(?:a|an|the|all|and|with|that|who|which|can|inflicts?|creatures?|foes?) /;

/** @type {import("./entries.js").Bestiary | undefined} */
let bestiary;
onOwnChanged(() => {
  bestiary = undefined;
});

/**
 * The longest choice or number that the words start with: `beasts`, `fire immunity` or `level 1`.
 * @param {Facet[]} facets
 * @param {string} words Folded, with a space after each.
 */
function firstFilter(facets, words) {
  const found = facets.flatMap((facet) => {
    const labels = [facet.label, facet.key].map(fold);
    if (facet.type === "range") {
      const [whole, label, sign, digits] = words.match(/^(\S+) (minus )?(\d+)(?= )/) ?? [];
      return whole && labels.includes(label)
        ? [{ facet, value: (sign ? "-" : "") + digits, length: whole.length }]
        : [];
    }
    return facet.values.flatMap((value) => {
      const word = fold(value);
      const named = labels.flatMap((label) => [`${label} ${word}`, `${word} ${label}`]);
      return [...named, word, `${word}s`, `${word}ing`]
        .filter((each) => word && words.startsWith(`${each} `))
        .map(({ length }) => ({ facet, value, length }));
    });
  });
  return found.sort((a, b) => b.length - a.length)[0];
}

/**
 * @param {string} text
 * @returns {Promise<import("./search.js").Hit[]>} One hit, if the words are all filters and some entry passes them.
 */
export async function findFilters(text) {
  bestiary ??= await loadBestiary();
  /* A keyword says more than a family of the same name does. */
  const facets = bestiary.facets.toSorted((a, b) => Number(a.key === "family") - Number(b.key === "family"));
  const query = new URLSearchParams();
  const labels = [];
  let words = `${fold(text.replace(/(?<=\s)[-−](?=\d)/g, "minus "))} `;
  while (words.trim()) {
    const filter = firstFilter(facets, words);
    if (!filter && !FILLER.test(words)) return [];
    words = filter ? words.slice(filter.length + 1) : words.replace(FILLER, "");
    if (!filter) continue;
    query.append(filter.facet.key, filter.value);
    labels.push(`${filter.facet.label}: ${capitalised(filter.value)}`);
  }
  const count = labels.length ? runQuery(bestiary, query).rows.length : 0;
  return count
    ? [{ name: labels.join(" · "), url: `${pageUrl("bestiary")}?${query}`, detail: `${count} in the bestiary` }]
    : [];
}
