/** @file The whole fight at a glance: a line for each hero and foe. */

import { html, nothing } from "../../vendor/lit-html.js";
import { unbroken } from "./forms.js";

/** @typedef {import("./tracker.js").Tracker} Tracker */

/** A phone shows this many whole lines. In a larger fight, heroes share theirs. */
const ROOMY = 12;

/**
 * A pip has `alive`, `fill` and a number, under the game's own word for it.
 * @param {any} card
 */
export function gauge({ pips, pips_label = "Health of each", fill }) {
  if (!pips) return fill === undefined ? nothing : html`<span class="gauge" style="--fill:${fill}"></span>`;
  return html`<span class="dots" role="img" aria-label="${pips_label}: ${pips.map((/** @type {any} */ { alive, fill, ...own }) => Object.values(own)[0]).join(", ")}">${pips.map(
    (/** @type {any} */ { fill }) => html`<i style="--fill:${fill}"></i>`,
  )}</span>`;
}

/**
 * @param {[string, string][]} [figures]
 * @param {boolean} [isRepeat] They are in the roster too, where `data-figure` names them.
 */
export const drawFigures = (figures = [], isRepeat = false) =>
  figures.map(
    ([label, value]) =>
      html`<span class="count"><b data-figure=${isRepeat ? nothing : label}>${value}</b><small>${label}</small></span>`,
  );

/**
 * A card's or a group's turn, as a sign.
 * @param {Tracker} tracker
 * @param {any} holder
 * @param {boolean} isActing
 * @param {boolean} hasActed
 */
function turn(tracker, { id, name, title, turn: button, may_act: mayAct }, isActing, hasActed) {
  if (button) {
    return html`<button type="button" class="go ${button.primary ? "primary" : ""}" aria-label="${button.label}: ${name ?? title}" title=${button.label} ?data-waiting=${tracker.waiting.has(button.action)}
      @click=${() => tracker.send(id, button.action)}></button>`;
  }
  const state = isActing ? "Acting" : mayAct ? "May act at any time" : hasActed ? "Has acted" : "";
  return html`<span class="go" role=${state ? "img" : nothing} aria-label=${state || nothing}>${isActing || mayAct ? "●" : hasActed ? "✓" : ""}</span>`;
}

/**
 * @param {Tracker} tracker
 * @param {any} card
 * @param {boolean} hasOwnTurn
 */
function row(tracker, card, hasOwnTurn) {
  const { id, name, tags = [], memo } = card;
  const conditions = /** @type {string[]} */ (card.conditions ?? []);
  const others = [
    ...(card.out && card.is_hero ? [card.note] : []),
    ...tags.filter((/** @type {string} */ tag) => !conditions.includes(tag)),
    ...(memo ? [`“${memo}”`] : []),
  ];
  const marks = [conditions.length ? html`<em>${conditions.join(" · ")}</em>` : "", others.join(" · ")].filter(Boolean);
  /* A hero whose health is not tracked has no numbers to press, until a hit is being entered. */
  const canAim = card.aim && (card.figures || tracker.chosen.length > 0);
  const numbers = html`<span class="counts">${drawFigures(card.figures)}</span>${gauge(card)}`;
  return html`<div class="card ${["out", "acting", "acted"].filter((each) => card[each]).join(" ")}" data-place=${id} tabindex="-1" role="group" aria-label=${name}>
    <button type="button" class="who" aria-current=${tracker.inHand?.id === id || nothing} @click=${() => tracker.take(id)}>
      <b>${unbroken(name)}</b>${marks.length ? html`<small class="marks">${marks[0]}${marks[1] ? ` · ${marks[1]}` : nothing}</small>` : card.is_hero ? nothing : html`<small>${card.note}</small>`}</button>
    ${
      canAim
        ? html`<button type="button" class="face" title="Damage or heal" aria-pressed=${tracker.chosen.includes(id)} @click=${() => tracker.choose(id)}><span class="unseen">Hit ${name}:</span>${card.figures ? numbers : html`<span aria-hidden="true">+</span>`}</button>`
        : card.figures
          ? html`<span class="face">${numbers}</span>`
          : nothing
    }
    ${hasOwnTurn ? turn(tracker, card, card.acting, card.acted) : nothing}</div>`;
}

/** @param {Tracker} tracker */
export function drawRoster(tracker) {
  const { cards: everyone, screen } = tracker;
  const groups = /** @type {any[]} */ (screen.panels).filter((panel) => panel.cards);
  const panels =
    screen.order && everyone.some((card) => card.has_turns && !card.is_hero)
      ? [{ id: "order", title: "In order of initiative", cards: everyone }]
      : groups.sort((a, b) => everyone.indexOf(a.cards[0]) - everyone.indexOf(b.cards[0]));
  const group = (/** @type {any} */ panel) => {
    const cards = /** @type {any[]} */ (panel.cards);
    const isParty = cards.every((card) => card.is_hero);
    const eachTakesTurns = cards.some((card) => card.has_turns) || !(panel.note || panel.turn);
    const isWide =
      !isParty || cards.some((card) => card.figures?.length > 1 || (card.route && everyone.length <= ROOMY));
    return html`<section class="band ${isWide ? "" : "party"} ${panel.acting ? "acting" : ""}" data-place=${panel.id} tabindex="-1" aria-label=${panel.title}>
      <div>${cards.map((card) => row(tracker, card, eachTakesTurns))}</div>
      ${
        eachTakesTurns
          ? nothing
          : turn(
              tracker,
              panel,
              panel.acting,
              cards.some((card) => card.acted),
            )
      }</section>`;
  };
  return html`<div class="lineup" role="group" aria-label="Everyone in the fight">${panels.map(group)}</div>`;
}
