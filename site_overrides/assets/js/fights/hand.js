/** @file The one in hand: its stat block as the fight has it, whose abilities are used from here. And the form for a hit. */

import { html, nothing } from "../../vendor/lit-html.js";
import { pageUrl } from "../site.js";
import { lines } from "./board.js";
import { QUICK } from "./fight.js";
import { drawField, unbroken } from "./forms.js";
import { drawFigures, gauge } from "./roster.js";
import { withTerms } from "./terms.js";

/** @typedef {import("./tracker.js").Tracker} Tracker */

/**
 * @param {Tracker} tracker
 * @param {string} place
 * @param {import("./board.js").Control[]} controls Those that have words are set out as a stat block's are.
 */
export function drawControls(tracker, place, controls) {
  const isWorded = (/** @type {import("./board.js").Control} */ each) => each.text && !each.minor;
  const worded = (/** @type {import("./board.js").Control} */ control) =>
    html`<div class="ability">${tracker.control(place, { ...control, text: [] })}${lines(control.text)}</div>`;
  return html`${controls.filter(isWorded).map(worded)}${tracker.controls(
    place,
    controls.filter((each) => !isWorded(each)),
  )}`;
}

/**
 * @param {Tracker} tracker
 * @param {any} card
 */
export function drawHand(tracker, card) {
  const { id, name, route, tags = [], is_hero: isHero } = card;
  const group = tracker.screen.panels.find((/** @type {any} */ panel) => panel.cards?.includes(card));
  const hasPage = route && !route.startsWith(QUICK);
  const all = /** @type {import("./board.js").Control[]} */ (card.controls ?? []);
  const [main, minor] = [false, true].map((wanted) => all.filter((each) => Boolean(each.minor) === wanted));
  return html`<header><div><h2 class="heading">${hasPage ? html`<a href=${pageUrl(route)}>${unbroken(name)}</a>` : unbroken(name)}</h2>
      <small>${[...(isHero ? [] : [group.title, group.note]), card.note].filter(Boolean).join(" · ")}</small></div>
      <span class="counts">${drawFigures(card.figures, true)}</span></header>${gauge(card)}
    ${tags.length ? html`<ul class="marks">${tags.map((/** @type {string} */ tag) => html`<li>${withTerms(tag)}</li>`)}</ul>` : nothing}
    ${card.memo ? html`<p class="memo">${card.memo}</p>` : nothing}${group.text ? html`<p class="aside">${group.text}</p>` : nothing}
    ${tracker.printed.draw(card, tracker.waiting.isOn)}${drawControls(tracker, id, main)}${lines(card.facts)}${isHero && card.aim && card.fill === undefined ? html`<button type="button" @click=${() => tracker.choose(id)}>Enter damage</button>` : nothing}${tracker.controls(id, minor)}`;
}

/** @param {Tracker} tracker */
export function drawHit(tracker) {
  const { hit_fields: fields, hits } = tracker.screen;
  const cards = tracker.cards.filter((card) => card.aim && tracker.chosen.includes(card.id));
  if (!cards.length) return nothing;
  const submit = (/** @type {SubmitEvent} */ event) =>
    tracker.send(tracker.chosen.at(-1) ?? "", hits[Number(event.submitter?.dataset.hit ?? 0)].action, event);
  const target = (/** @type {any} */ card) =>
    html`<div class="fields" data-target=${card.id} role="group" aria-label="Hit on ${card.name}">
      <b class="whom">${unbroken(card.name)}</b>${card.aim.map((/** @type {any} */ field) => drawField(field))}</div>`;
  return html`<form class="sheet hit" aria-label="Hit" @submit=${submit}>
    <div class="fields">${fields.map((/** @type {any} */ field) => drawField(field))}</div>${cards.map(target)}
    <div class="actions">${hits.map(
      (/** @type {any} */ hit, /** @type {number} */ at) =>
        html`<button data-hit=${at} class=${hit.primary ? "primary" : ""}>${hit.label}</button>`,
    )}<button type="button" class="quiet square" aria-label="Cancel the hit" @click=${() => tracker.close()}>×</button></div></form>`;
}
