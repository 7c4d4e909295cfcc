/** @file An encounter's numbers for one party: its figures, its ruler and the book's advice. */

import { html, nothing } from "../../vendor/lit-html.js";
import { working } from "../answers.js";
import { ask } from "../engine.js";

/**
 * @param {string} game
 * @param {{plan: object, cast: object[]}} encounter
 * @param {object} [action]
 */
export async function askPlan(game, { plan, cast }, action) {
  const answer = await ask({ op: `${game}.plan`, plan, cast, action }, { quiet: !action });
  if (!answer.ok) throw new Error(answer.error?.replaceAll("`", ""));
  return answer;
}

/** @param {{bands: any[], marker: number, bands_label?: string}} budget */
const ruler = ({ bands, marker, bands_label = "Each difficulty" }) =>
  html`<div class="ruler" style="--marker:${marker}">
    <div aria-hidden="true">${bands.map((_, at) => html`<i style="--depth:${at}"></i>`)}</div>
    <ol aria-label=${bands_label}>${bands.map((band) => html`<li><b>${band.name}</b> ${band.label}</li>`)}</ol></div>`;

/**
 * @param {import("./board.js").Board} board
 * @param {any} budget
 * @param {import("./party-panel.js").PartyPanel} party
 */
export const drawBudget = (board, budget, party) =>
  html`<div class="budget">${budget.bands ? ruler(budget) : nothing}
      ${party.draw()}${board.inputs("party", { action: { do: "set_party" }, fields: budget.party })}${board.outcome("party")}
      ${budget.advice?.map((/** @type {string} */ advice) => html`<p class="reminder">${advice}</p>`)}
      <details><summary>How it adds up</summary>${working({ ok: true, steps: budget.steps })}</details></div>`;
