/** @file The bestiary's filters, with their live counts. */

import { html, nothing } from "../../vendor/lit-html.js";
import { asFraction, countChoices, rangeOf, removeValues } from "../bestiary-query.js";
import { capitalised, typedIn } from "../fields.js";
import { fold } from "../site.js";

/** @typedef {import("../entries.js").Facet} Facet */
/** @typedef {import("./bestiary.js").BestiaryBrowser} Browser */

/* With these two limits the page stays small, however many choices there are. */
const MOST_CHOICES = 24;
const MOST_OPEN = 6;

/**
 * @param {Browser} browser
 * @param {Facet} facet
 */
export function facetPanel(browser, facet) {
  const active = browser.found.active.includes(facet);
  const rows = browser.found.without(facet);
  const has = (/** @type {number} */ row) =>
    facet.type === "range" ? facet.cells[row] !== null : facet.cells[row].length;
  const useless = !active && (facet.values?.length < 2 || !rows.some(has));
  const open = browser.open.includes(facet.key) && !useless;
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    browser.open = open
      ? browser.open.filter((key) => key !== facet.key)
      : [...browser.open, facet.key].slice(-MOST_OPEN);
    browser.draw();
  };
  return html`<details data-facet=${facet.key} ?hidden=${useless} .open=${open}>
    <summary @click=${toggle}>${facet.label}${active ? html`<small>${describe(browser.query, facet)}</small>` : nothing}</summary>
    ${open ? coverage(browser.bestiary, facet, "Only for") : nothing}
    ${open ? (facet.type === "range" ? range(browser, facet, rows.filter(has)) : choices(browser, facet, rows)) : nothing}
  </details>`;
}

/**
 * Names the games that have a filter, unless all of the site's do.
 * @param {import("../entries.js").Bestiary} bestiary
 * @param {Facet} facet
 * @param {string} lead
 */
export function coverage({ games }, facet, lead) {
  const names = games.filter(({ id }) => facet.games?.includes(id) ?? true).map(({ name }) => name);
  if (names.length === games.length) return nothing;
  return html`<p class="near covers">${lead} ${new Intl.ListFormat("en-GB").format(names)}.</p>`;
}

/**
 * @param {URLSearchParams} query
 * @param {Facet} facet
 */
function describe(query, facet) {
  if (facet.type === "choice") {
    return [...query.getAll(facet.key), ...query.getAll(`not-${facet.key}`).map((value) => `not ${value}`)].join(", ");
  }
  const [low, high] = rangeOf(query, facet);
  return low === high ? low : !high ? `${low} and up` : !low ? `up to ${high}` : `${low} to ${high}`;
}

/**
 * @param {Browser} browser
 * @param {Facet} facet
 * @param {number[]} rows
 */
function range(browser, facet, rows) {
  const bounds = rangeOf(browser.query, facet);
  const hasFractions = facet.cells.some((/** @type {number | null} */ cell) => cell !== null && cell % 1 !== 0);
  const extremes = [Math.min, Math.max].map((pick) =>
    rows.reduce((best, row) => pick(best, facet.cells[row]), facet.cells[rows[0]]),
  );
  /** @type {(end: number, value: string) => void} */
  const change = (end, value) => {
    const [low, high] = bounds.with(end, value);
    browser.change((query) => query.set(facet.key, low === high ? low : `${low}..${high}`), `${facet.key}${end}`);
  };
  return html`<div class="fields">${["From", "To"].map(
    (
      label,
      end,
    ) => html`<label class="field">${label}<input type=${hasFractions ? "text" : "number"} aria-label="${facet.label} ${label.toLowerCase()}"
      placeholder=${rows.length ? asFraction(extremes[end]) : ""} data-value=${bounds[end]} @input=${(/** @type {Event} */ event) => change(end, typedIn(event))}></label>`,
  )}</div>`;
}

/**
 * @param {Browser} browser
 * @param {Facet} facet
 * @param {number[]} rows
 */
function choices(browser, facet, rows) {
  const counts = countChoices(browser.query, facet, rows);
  const [wanted, barred] = [facet.key, `not-${facet.key}`];
  const { query } = browser;
  const chosen = (/** @type {string} */ value) =>
    query.getAll(wanted).includes(value) || query.getAll(barred).includes(value);
  const narrowed = fold(browser.narrowed[facet.key] ?? "");
  const all = facet.values
    .map((value, index) => ({ value, count: counts[index] }))
    .filter(({ value, count }) => count || chosen(value));
  const matching = narrowed ? all.filter(({ value }) => fold(value).includes(narrowed)) : all;
  const shown = matching.filter(({ value }, index) => index < MOST_CHOICES || chosen(value));
  /** @type {(name: string, other: string, value: string) => () => void} */
  const toggle = (name, other, value) => () =>
    browser.change((next) => {
      removeValues(next, other, (each) => each === value);
      if (next.getAll(name).includes(value)) removeValues(next, name, (each) => each === value);
      else next.append(name, value);
    });
  const narrow = (/** @type {Event} */ event) => {
    browser.narrowed[facet.key] = typedIn(event);
    browser.draw();
  };
  return html`${
    all.length > MOST_CHOICES || narrowed
      ? html`<input type="search" aria-label="Find a ${facet.label.toLowerCase()}" placeholder="Find among ${all.length}"
          .value=${browser.narrowed[facet.key] ?? ""} @input=${narrow}>`
      : nothing
  }
    <ul class="choices">${shown.map(
      ({ value, count }) => html`<li class=${query.getAll(barred).includes(value) ? "excluded" : ""}>
        <button type="button" aria-pressed=${query.getAll(wanted).includes(value)} @click=${toggle(wanted, barred, value)}>${capitalised(value)} <small>${count}</small></button>
        <button type="button" class="square" aria-label="Exclude ${value}" title="Exclude" aria-pressed=${query.getAll(barred).includes(value)}
          @click=${toggle(barred, wanted, value)}>−</button></li>`,
    )}</ul>`;
}
