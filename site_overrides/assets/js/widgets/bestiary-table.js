/** @file The bestiary's list. Only the rows near the screen exist, so its length costs nothing. */

import { html, nothing } from "../../vendor/lit-html.js";
import { asFraction } from "../bestiary-query.js";
import { capitalised } from "../fields.js";
import { pins, togglePin } from "../pins.js";
import { pageUrl } from "../site.js";

/** @typedef {import("../entries.js").Facet} Facet */
/** @typedef {import("./bestiary.js").BestiaryBrowser} Browser */

const ROW_REMS = 3.25;
const ROWS_DRAWN = 50;
const ROWS_AHEAD = 10;

/* Widths, in rems. A name that needs more than its column has goes on to a second line. */
const NAME = { letter: 0.5, padding: 0.8, most: 18 };
const NUMBER = { letter: 0.42, padding: 1.2, least: 3.25 };
const CHOICE_REMS = 6.2;
const PIN_REMS = 2.75;

const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

export const rowHeight = () => ROW_REMS * rem();

/** @param {Pick<Facet, "label"> & {type: string}} column */
const remsOf = ({ type, label }) =>
  type === "choice" ? CHOICE_REMS : Math.max(NUMBER.least, label.length * NUMBER.letter + NUMBER.padding);

/**
 * The first row to draw, for where the page is scrolled to.
 * @param {Element | null} body
 */
export function firstRow(body) {
  const hidden = -(body?.getBoundingClientRect().top ?? 0) / rowHeight();
  return Math.max(0, Math.floor(hidden / ROWS_AHEAD) * ROWS_AHEAD - ROWS_AHEAD);
}

/**
 * One game's own columns, or for a mixed list the game of each entry.
 * @param {Browser} browser
 */
function columnsOf({ bestiary, found }) {
  const [game] = bestiary.facets;
  const first = game.cells[found.rows[0]][0];
  const mixed = game.values.length > 1 && found.rows.some((row) => game.cells[row][0] !== first);
  const keys = mixed ? ["game"] : (bestiary.games.find((each) => each.name === game.values[first])?.columns ?? []);
  const columns = keys.flatMap((key) => bestiary.facets.filter((facet) => facet.key === key));
  /* A game's kinds may have different columns. */
  return columns.filter((facet) => found.rows.some((row) => cellText(facet, row)));
}

/**
 * The columns that fit beside the names. The last give way first, but the one that the list is sorted by stays.
 * @param {Browser} browser
 * @param {Facet[]} columns
 */
function fitting({ bestiary, query, listWidth }, columns) {
  const width = listWidth / rem();
  const letters = bestiary.names.reduce((most, name) => Math.max(most, name.length), 0);
  const room = width - PIN_REMS - Math.min(letters * NAME.letter + NAME.padding, NAME.most, width / 2);
  const sorted = query.get("sort")?.replace(/^-/, "");
  const kept = [...columns];
  while (kept.reduce((sum, column) => sum + remsOf(column), 0) > room) {
    const last = kept.findLastIndex((column) => column.key !== sorted);
    if (last < 0) break;
    kept.splice(last, 1);
  }
  return kept;
}

/**
 * @param {Facet} facet
 * @param {number} row
 */
export function cellText(facet, row) {
  const cell = facet.cells[row];
  if (facet.type === "choice")
    return capitalised(cell.map((/** @type {number} */ index) => facet.values[index]).join(", "));
  if (cell === null) return "";
  const digits = Math.abs(cell) < 1000 ? asFraction(cell) : cell.toLocaleString("en");
  return `${facet.signed && cell > 0 ? "+" : ""}${digits}`.replace("-", "−");
}

/**
 * @param {Browser} browser
 * @param {Pick<Facet, "key" | "label"> & {type: string}} column
 */
function heading(browser, { key, label, type }) {
  const sort = browser.query.get("sort") ?? "name";
  const order = sort === key ? "ascending" : sort === `-${key}` ? "descending" : nothing;
  const resort = () => browser.change((query) => query.set("sort", sort === key ? `-${key}` : key));
  const width = type === "name" ? nothing : `width:${remsOf({ type, label })}rem`;
  return html`<th scope="col" class=${type} style=${width} aria-sort=${order}><button type="button" class="quiet" @click=${resort}>${label}</button></th>`;
}

/** @param {number} rows */
const spacer = (rows) => (rows > 0 ? html`<tr aria-hidden="true" style="height:${rows * ROW_REMS}rem"></tr>` : nothing);

/** @param {Browser} browser */
export function foeTable(browser) {
  const { routes, names, summaries } = browser.bestiary;
  const { rows } = browser.found;
  const columns = fitting(browser, columnsOf(browser));
  const first = Math.max(0, Math.min(browser.first, rows.length - ROWS_DRAWN));
  return html`<table class="foes" aria-label="Entries" aria-rowcount=${rows.length + 1}>
    <thead><tr aria-rowindex="1">
      ${[{ key: "name", label: "Name", type: "name" }, ...columns].map((column) => heading(browser, column))}
      <th scope="col"><span class="unseen">Pin</span></th>
    </tr></thead>
    <tbody>${spacer(first)}${rows.slice(first, first + ROWS_DRAWN).map(
      (
        row,
        index,
      ) => html`<tr aria-rowindex=${first + index + 2} aria-current=${routes[row] === browser.shown ? "true" : nothing}>
        <th scope="row"><a href=${pageUrl(routes[row])} @click=${(/** @type {MouseEvent} */ event) => browser.choose(event, routes[row])}>${names[row]}<small>${summaries[row]}</small></a></th>
        ${columns.map((facet) => html`<td class=${facet.type}>${cellText(facet, row)}</td>`)}
        <td><button type="button" class="quiet square" aria-label="Pin ${names[row]}" aria-pressed=${pins().includes(routes[row])}
          @click=${() => togglePin(routes[row])}><svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="M9 3h6v7l3 5H6l3-5zM12 15v6"/></svg></button></td>
      </tr>`,
    )}${spacer(rows.length - first - ROWS_DRAWN)}</tbody>
  </table>`;
}
