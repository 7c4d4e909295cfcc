/** @file Draws a forecast's report. */

import { html, nothing } from "../../vendor/lit-html.js";

/** @typedef {import("./run.js").Report} Report */
/** @typedef {import("./run.js").Chart} Chart */

/** With more columns than this, only some have room for their labels. */
const MOST_LABELLED = 9;

/** @param {Report} report */
export const hasFights = (report) => report.mean_damage === null && !report.caution;

/** @param {Report} report */
export function drawOutcomes({ wins, unfinished, losses }) {
  const parts = Object.entries({ won: wins, unfinished, lost: losses });
  return html`<div class="endings"><div aria-hidden="true">${parts.map(([name, count]) => (count ? html`<i class=${name} style="flex-grow:${count}"></i>` : nothing))}</div>
    <ul aria-label="How the fights ended">${parts.map(([name, count]) => html`<li><i class=${name}></i><b data-figure=${name}>${count.toLocaleString("en")}</b> ${name}</li>`)}</ul></div>`;
}

/** @param {Chart} chart A screen reader gets each of them as the same table. */
const rows = ({ title, bars }) =>
  html`<table aria-label=${title}><tbody>${bars.map(
    ({ label, share, text, side }) =>
      html`<tr data-side=${side ?? nothing}><th scope="row">${label}</th><td><i style="--share:${share}"></i></td><td>${text}</td></tr>`,
  )}</tbody></table>`;

/** @param {Chart} chart */
const columns = (chart) =>
  html`<div class="columns-chart ${chart.bars.length > MOST_LABELLED ? "crowded" : ""}" aria-hidden="true">${chart.bars.map(
    ({ label, share, text }) =>
      html`<div title="${label}: ${text}" class=${share === 1 ? "tallest" : nothing}><small>${text}</small><i style="--share:${share}"></i><span>${label}</span></div>`,
  )}</div><div class="unseen">${rows(chart)}</div>`;

/** @param {Report} report */
export const drawCharts = ({ charts }) =>
  html`<div class="plates">${charts.map((chart) =>
    chart.bars.length
      ? html`<figure data-chart=${chart.id}><figcaption class="label">${chart.title}</figcaption>${(chart.id === "rounds" ? columns : rows)(chart)}</figure>`
      : nothing,
  )}</div>`;

/** @param {string[]} lines */
export const drawList = (lines) => html`<ul class="small-print">${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
