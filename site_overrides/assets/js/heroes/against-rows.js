/** @file Draws a hero's rolls against a foe, each with its sum and its chance. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { inReadersWords } from "../answers.js";
import { loadSheet } from "../entries.js";
import { pageUrl, reasonOf } from "../site.js";
import { loadStyles } from "../styles.js";
import { askAsKept } from "./history.js";
import { play } from "./playing.js";

/** Counts the requests, so that only the last is drawn. */
let turn = 0;

/**
 * @param {HTMLElement} panel
 * @param {string} game
 * @param {import("./history.js").Hero} hero
 * @param {string} address The foe's route, with any level.
 * @param {() => void} onStopped
 */
export async function showRolls(panel, game, hero, address, onStopped) {
  const own = ++turn;
  const foe = document.querySelector(".subject .block")?.getAttribute("data-name");
  const stop = () => {
    play(game);
    onStopped();
  };
  const draw = (/** @type {unknown} */ body) =>
    own === turn &&
    render(
      html`<header><h2 class="label"><a href=${pageUrl(hero.route)}>${hero.name}</a> against ${foe}</h2>
        <button type="button" class="quiet" @click=${stop}>Stop playing</button></header>${body}`,
      panel,
    );
  loadStyles("hero");
  panel.dataset.name = hero.name;
  if (!panel.childElementCount) draw(html`<p class="waiting">Working out the rolls…</p>`);
  try {
    const [route, query] = address.split("?");
    const adjust = Object.fromEntries([...new URLSearchParams(query)].map(([name, value]) => [name, Number(value)]));
    const [first, second] = await Promise.all([loadSheet(hero.route), loadSheet(route)]);
    const request = { op: `${game}.hero_rolls`, hero: first.fight, foe: second.fight, adjust };
    const { history, answer } = await askAsKept(hero, request);
    if (!answer.ok) throw new Error(inReadersWords(answer.error ?? ""));
    const { kept, saved } = history.all[history.at];
    const rows = answer.rows.map((/** @type {any} */ row) => drawRow(row, { ...request, kept, saved }));
    draw(rows.length ? html`<ul>${rows}</ul>` : html`<p>${hero.name} has no action that rolls against a foe.</p>`);
  } catch (error) {
    draw(html`<p class="refusal" role="alert">The rolls of ${hero.name} cannot be shown. ${reasonOf(error)}</p>`);
  }
}

/**
 * @param {{name: string, action?: object, sum?: string, chance?: string, outcomes?: string[][], working?: string[]}} row
 * @param {object} request
 */
function drawRow({ name, action, sum, chance, outcomes = [], working = [] }, request) {
  const odds = outcomes.map(([label, percent]) => html`<li>${label} <b>${percent}</b></li>`);
  const more = [...(chance ? odds : []), ...working.map((line) => html`<li>${line}</li>`)];
  return html`<li data-name=${name}>
    ${action ? html`<button type="button" data-roll=${JSON.stringify({ ...request, action })}><b>${name}</b> <span>${sum}</span></button>` : html`<b>${name}</b>`}
    ${more.length ? html`<details><summary>${chance || "The sum"}</summary><ul class="steps">${more}</ul></details>` : nothing}
    ${!chance && odds.length ? html`<ul class="odds">${odds}</ul>` : nothing}</li>`;
}
