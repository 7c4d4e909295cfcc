/** @file The element behind the tracker and the builder: it takes steps one at a time, and draws after each. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { countOnce } from "../presses.js";
import { pageUrl, reasonOf } from "../site.js";
import { drawField, readFields, resetFields } from "./forms.js";
import { withTerms } from "./terms.js";
import { titleOf, Waiting } from "./waiting.js";

/** @typedef {import("./forms.js").Field} Field */
/**
 * @typedef {object} Control
 * @property {string} label
 * @property {Record<string, unknown>} action
 * @property {string} [note]
 * @property {[string, string][]} [text]
 * @property {Field[]} [fields]
 * @property {string} [verb]
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [minor]
 */

const SHORT = 8;

/** @param {[string, string][]} [pairs] */
export const lines = (pairs) =>
  pairs?.length
    ? html`<ul class="facts">${pairs.map(([label, text]) => html`<li class=${label && text.length <= SHORT ? "short" : nothing}>${label ? html`<b>${label}</b> ` : nothing}${withTerms(text)}</li>`)}</ul>`
    : nothing;

const MOVED_ON = "The page changed before that step could be taken, so it was not. Try it again.";

export class Board extends HTMLElement {
  game = this.dataset.game ?? "";
  /** The card or panel that the last step came from, where its result or refusal is shown. */
  place = "";
  error = "";
  /** The place and action of the control whose form is open. */
  opened = "";
  waiting = new Waiting(() => this.draw());
  #queue = Promise.resolve();
  #drawn = false;
  /** @type {Set<string>} The places whose step is under way. */
  #pressed = new Set();

  /** @returns {unknown} */
  template() {
    return nothing;
  }

  /**
   * @param {Record<string, unknown>} _action
   * @returns {Promise<void>}
   */
  async perform(_action) {}

  /** @returns {import("./forms.js").Target[]} */
  get targets() {
    return [];
  }

  /**
   * Shows a tap as waiting, in place of taking it.
   * @param {Omit<import("./waiting.js").Tap, "title">} tap
   * @param {object} [screen] The one that it was made on.
   */
  putOff(tap, screen = {}) {
    countOnce();
    [this.opened, this.error] = ["", ""];
    this.waiting.add({ ...tap, title: titleOf(screen, tap) });
  }

  /** @param {"fight" | "builder"} tool */
  route = (tool) => `tools/${this.game}-${tool}`;

  draw() {
    const hadFocus = this.contains(document.activeElement);
    if (!this.#drawn) this.replaceChildren();
    this.#drawn = true;
    render(this.template(), this);
    /* A button that has done its job often goes away, and the keyboard must not fall back to the top. */
    if (hadFocus && !this.contains(document.activeElement)) {
      this.#focusPlace();
    }
  }

  /**
   * @param {string} place
   * @returns {HTMLElement | null}
   */
  #elementAt(place) {
    return this.querySelector(`[data-place="${CSS.escape(place)}"]`);
  }

  /** @param {Element | null | undefined} place */
  #subjectOf = (place) => place?.getAttribute("data-subject");

  #focusPlace() {
    (this.#elementAt(this.place) ?? this.#elementAt("top"))?.focus({ preventScroll: true });
  }

  /**
   * @param {string} place
   * @param {() => unknown} work
   * @param {EventTarget | null} [sent]
   */
  run(place, work, sent) {
    this.#queue = this.#queue.then(async () => {
      this.place = place;
      this.error = "";
      this.ariaBusy = "true";
      try {
        await work();
      } catch (error) {
        this.error = reasonOf(error);
      }
      this.draw();
      resetFields(this, sent);
      this.ariaBusy = null;
      this.querySelector(".refusal[data-last]")?.scrollIntoView({ block: "nearest" });
    });
    return this.#queue;
  }

  /**
   * Takes a button's step once, however often it is pressed before the page shows the result.
   * @param {string} place
   * @param {() => unknown} work
   */
  async press(place, work) {
    countOnce();
    if (this.#pressed.has(place)) return;
    this.#pressed.add(place);
    const button = document.activeElement;
    const meaning = () => `${this.#subjectOf(button?.closest("[data-place]"))} ${button?.getAttribute("data-action")}`;
    const before = meaning();
    await this.run(place, work);
    this.#pressed.delete(place);
    /* A redrawn button may now stand for the next step or answer the next prompt, so Enter must not reach it. */
    const isAnother = meaning() !== before || button?.closest(".prompts");
    if (isAnother && button instanceof HTMLButtonElement && button === document.activeElement) this.#focusPlace();
  }

  /**
   * @param {string} place
   * @param {Record<string, unknown>} action
   * @param {Event} [event] From the form whose fields complete the action.
   */
  send(place, action, event) {
    event?.preventDefault();
    try {
      const values = event ? readFields(/** @type {Element} */ (event.currentTarget)) : {};
      if (this.waiting.isOn) return this.putOff({ place, action, values: event && values });
      /* An action may name its subject by position, which a step ahead of it in the queue can change. */
      const subject = () => this.#subjectOf(this.#elementAt(place));
      const meant = subject();
      const work = () => {
        if (subject() === meant) return this.perform({ ...action, ...values });
        this.place = "top";
        throw new Error(MOVED_ON);
      };
      if (event?.type === "change") this.run(place, work, event.target);
      else this.press(place, work);
    } catch (error) {
      if (!this.waiting.isOn) return void this.run(place, () => Promise.reject(error), event?.target);
      [this.place, this.error] = [place, reasonOf(error)];
      this.draw();
    }
  }

  /**
   * @param {string} place
   * @returns {unknown}
   */
  outcome(place) {
    return this.error && place === this.place
      ? html`<p class="refusal" role="alert" data-last>${this.error}</p>`
      : nothing;
  }

  /**
   * @param {string} place
   * @param {Control[]} [controls]
   */
  controls(place, controls = []) {
    if (!controls.length) return nothing;
    return html`<div class="actions options">${controls.map((control) => this.control(place, control))}</div>`;
  }

  /**
   * A button, with its form if that is open.
   * @param {string} place
   * @param {Control} control
   */
  control(place, control) {
    const key = `${place} ${control.label} ${JSON.stringify(control.action)}`;
    const hasForm = control.fields || control.text;
    const open = hasForm && this.opened === key;
    const press = () => {
      if (!hasForm) return this.send(place, control.action);
      this.opened = open ? "" : key;
      this.error = "";
      this.draw();
      this.querySelector("[aria-expanded=true] + .sheet")?.scrollIntoView({ block: "nearest" });
    };
    return html`<button type="button" class=${control.primary ? "primary" : control.minor ? "minor" : ""} ?disabled=${control.disabled && !hasForm}
      ?data-barred=${control.disabled} ?data-waiting=${this.waiting.has(control.action)} data-action=${JSON.stringify(control.action)} aria-expanded=${hasForm ? String(open) : nothing} aria-pressed=${control.pressed ?? nothing}
      @click=${press}>${control.label}${control.note ? html` <small>${control.note}</small>` : nothing}</button>
      ${open ? this.#form(place, control) : nothing}`;
  }

  /**
   * The engine explains a value that is out of range better than a browser does.
   * @param {string} place
   * @param {Control} control
   */
  #form(place, { label, action, text, fields = [], verb }) {
    return html`<form class="sheet" aria-label=${label} novalidate @submit=${(/** @type {Event} */ event) => this.send(place, action, event)}>
      ${lines(text)}<div class="fields">${fields.map((field) => drawField(field, this.targets))}</div>
      <button class="primary">${verb}</button></form>`;
  }

  /**
   * Fields that take effect as they change.
   * @param {string} place
   * @param {Pick<Control, "action" | "fields">} [control]
   */
  inputs(place, control) {
    if (!control) return nothing;
    return html`<form class="fields live" novalidate @submit=${(/** @type {Event} */ event) => event.preventDefault()}
      @change=${(/** @type {Event} */ event) => this.send(place, control.action, event)}>${control.fields?.map((field) => drawField(field))}</form>`;
  }

  /**
   * On a phone the panels make one long column, and these go straight to its parts.
   * @param {string[][]} stops Each label, and the place that it leads to.
   */
  jumps(stops) {
    const go = (/** @type {string} */ place) => {
      const part = this.#elementAt(place);
      part?.scrollIntoView();
      part?.focus({ preventScroll: true });
    };
    return html`<nav class="jumps" aria-label="Parts of this page">${stops.map(
      ([label, place]) => html`<button type="button" class="quiet" @click=${() => go(place)}>${label}</button>`,
    )}</nav>`;
  }

  /** @param {any} panel */
  panel(panel) {
    return html`<section class="panel troop ${panel.acting ? "acting" : ""}" data-place=${panel.id} data-subject=${panel.cards?.[0].route ?? panel.id} tabindex="-1" aria-label=${panel.title}>
      <header><div><h2 class="heading">${panel.title}</h2>${panel.note ? html`<small>${panel.note}</small>` : nothing}</div></header>
      ${panel.text ? html`<p class="aside">${panel.text}</p>` : nothing}${this.inputs(panel.id, panel.inputs)}
      ${panel.cards?.map((/** @type {any} */ card) => this.card(card))}
      ${this.controls(panel.id, panel.controls)}${this.outcome(panel.id)}</section>`;
  }

  /** @param {any} card */
  card(card) {
    return html`<div class="card" data-place=${card.id} data-subject=${card.route} tabindex="-1" role="group" aria-label=${card.name}>
      <header><div><a href=${pageUrl(card.route)}><b>${card.name}</b></a><small>${card.note}</small></div>
        ${this.controls(card.id, card.buttons)}</header>
      ${this.inputs(card.id, card.inputs)}${this.outcome(card.id)}</div>`;
  }
}
