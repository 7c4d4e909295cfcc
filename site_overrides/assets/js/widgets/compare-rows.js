/** @file The rows of a comparison: the numbers in each game's own stat blocks, and then the bestiary's facts. */

import { cellText } from "./bestiary-table.js";

/** @typedef {[label: string, value: string]} Fact */
/** @typedef {{main: Fact[], other: Fact[]}} Facts */

/** @param {Node | null} node */
const textOf = (node) => node?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/**
 * A stat block sets a second number apart by its size. In plain text it needs brackets: `−1 (8)`.
 * @param {Element | null} figure
 */
function figureText(figure) {
  const note = textOf(figure?.querySelector(":scope > small:last-child") ?? null);
  const whole = textOf(figure);
  return /^[+−\d]/.test(note) && whole.endsWith(` ${note}`) ? `${whole.slice(0, -note.length)}(${note})` : whole;
}

/**
 * A stat block's main facts are its strip of numbers or, with no strip, its labelled lines.
 * A strip's `data-compare-first` lists the labels that lead.
 * @param {Element} block
 * @returns {Facts}
 */
export function readFacts(block) {
  /** @type {(selector: string) => Fact[]} */
  const listed = (selector) =>
    [...block.querySelectorAll(`${selector} dt`)].map((label) => [textOf(label), figureText(label.nextElementSibling)]);
  const first = block.querySelector(".strip")?.getAttribute("data-compare-first")?.split(", ") ?? [];
  const rank = (/** @type {Fact} */ [label]) => (first.includes(label) ? first.indexOf(label) : first.length);
  const strip = listed(".strip").sort((a, b) => rank(a) - rank(b));
  const lines = listed(".lines");
  /** @type {Fact[]} */
  const scores = [...block.querySelectorAll(".scores b")].map((score) => [
    textOf(score.previousSibling),
    figureText(score),
  ]);
  return strip.length ? { main: strip, other: [...scores, ...lines] } : { main: lines, other: scores };
}

/**
 * Every main fact, and then the others in which the entries differ.
 * @param {import("../entries.js").Facet[]} facets
 * @param {{row: number, facts: Facts}[]} entries
 */
export function compareRows(facets, entries) {
  const values = entries.map(({ row, facts }) => {
    /** @type {Map<string, string>} */
    const stated = new Map();
    for (const [label, value] of [...facts.main, ...facts.other]) {
      stated.set(label, stated.has(label) ? `${stated.get(label)}; ${value}` : value);
    }
    /** @type {Fact[]} */
    const indexed = facets.map((facet) => [facet.label, cellText(facet, row)]);
    return new Map([...indexed.filter(([, value]) => value), ...stated]);
  });
  const labelsIn = (/** @type {keyof Facts} */ part) =>
    entries.flatMap(({ facts }) => facts[part].map(([label]) => label));
  const main = labelsIn("main");
  const numbers = facets.filter((facet) => facet.type === "range");
  const labels = [main, numbers.map((facet) => facet.label), labelsIn("other"), facets.map((facet) => facet.label)];
  return [...new Set(labels.flat())]
    .map((label) => {
      const cells = values.map((each) => each.get(label) ?? "");
      return { label, cells, alike: new Set(cells).size === 1 };
    })
    .filter(({ label, alike }) => !alike || main.includes(label));
}
