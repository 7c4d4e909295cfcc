/** @file The print page: its settings, a count for each card, and the very sheets that will be printed. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { removeValues } from "../bestiary-query.js";
import { coverFace, PIXELS_PER_MM, setFaces } from "../cards/flow.js";
import { selectionOf, settingsOf } from "../cards/selection.js";
import { impose, planSheet } from "../cards/sheets.js";
import { loadSource } from "../cards/source.js";
import { counted } from "../counted.js";
import { withOwnCards } from "../creations/playing.js";
import { onOwnChanged } from "../creations/store.js";
import { make } from "../dom.js";
import { selectField } from "../fields.js";
import { fillNumberFields } from "../number-fields.js";
import { pins } from "../pins.js";
import { loadJson, pageUrl, reasonOf } from "../site.js";

const LABELS = { size: "Card size", paper: "Paper", layout: "Layout", flip: "Printer flips on" };
const SWITCHES = { marks: "Crop marks", bleed: "Bleed", "ink-saving": "Save ink", player: "Player-facing" };
/** How many stat blocks are fetched together, between redraws. */
const BATCH = 24;
/** A longer list of counts starts folded, so that a phone still shows the preview. */
const SHORT_LIST = 12;

/** `foefolio cards` calls `open`, and reads `data-state`, `done`, `total`, `status` and `faults`. */
class PrintPage extends HTMLElement {
  index = /** @type {import("../cards/selection.js").CardIndex} */ ({});
  query = new URLSearchParams();
  /** @type {Record<string, string>} */
  inputs = {};
  /** @type {Map<string, number>} */
  counts = new Map();
  /** @type {string[]} */
  faults = [];
  status = "";
  done = 0;
  total = 0;
  #sheets = make("div", { class: "sheets" });
  #bench = make("div", { class: "bench" });
  #table = make("div", { id: "_cards" }, this.#sheets, this.#bench);
  #pageRule = make("style");
  /** @type {Map<string, Omit<import("../cards/sheets.js").Stack, "count">>} Kept while their shape holds. */
  #laidOut = new Map();
  #shape = "";
  #pageWidth = 1;
  /** The route whose field holds something that is not a count. */
  #miscounted = "";

  async connectedCallback() {
    try {
      /* Text is measured in its own fonts. One that fails to load is replaced in the print too. */
      const fonts = Promise.allSettled([...document.fonts].map((font) => font.load()));
      [this.index] = await Promise.all([loadJson("data/cards.json").then(withOwnCards), fonts]);
    } catch (error) {
      this.replaceChildren();
      this.faults = [`The cards could not load. ${reasonOf(error)}`];
      render(html`<p class="refusal" role="alert">${this.faults} <a href=${location.href}>Try again</a></p>`, this);
      return;
    }
    this.replaceChildren();
    document.head.append(this.#pageRule);
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.#table);
    onOwnChanged(async () => {
      this.index = await loadJson("data/cards.json").then(withOwnCards);
      this.#laidOut.clear();
      this.open(location.search);
    });
    this.open(location.search);
  }

  /** @param {string} search */
  async open(search) {
    const query = new URLSearchParams(search);
    this.query = query;
    this.inputs = settingsOf(this.index, query);
    [this.faults, this.status] = [[], "Laying out the cards…"];
    this.draw("working");
    try {
      await this.layOut(() => query === this.query);
    } catch (error) {
      this.faults.push(`The cards could not be laid out. ${reasonOf(error)}`);
      this.status = "";
      this.#sheets.replaceChildren();
    }
    if (query === this.query) this.draw("ready");
  }

  /** @param {() => boolean} wanted False once the settings have changed again. */
  async layOut(wanted) {
    const { index, inputs } = this;
    const { counts, faults } = await selectionOf(index, this.query);
    if (!wanted()) return;
    const plan = planSheet(index, inputs);
    const shape = JSON.stringify([plan.size, plan.page, inputs.player]);
    if (shape !== this.#shape) this.#laidOut.clear();
    this.#shape = shape;
    this.#table.classList.toggle("ink-saving", this.isOn("ink-saving"));
    this.#table.classList.toggle("for-players", this.isOn("player"));
    const due = [...counts.keys()].filter((route) => counts.get(route) && !this.#laidOut.has(route));
    [this.counts, this.faults, this.done, this.total] = [counts, faults, 0, due.length];

    while (this.done < due.length) {
      this.draw("working");
      const batch = due.slice(this.done, this.done + BATCH);
      const loaded = await Promise.allSettled(batch.map((route) => loadSource(index, route, this.isOn("player"))));
      if (!wanted()) return;
      for (const [at, result] of loaded.entries()) {
        try {
          if (result.status === "rejected") throw result.reason;
          this.#laidOut.set(batch[at], this.stackOf(result.value, plan));
        } catch (error) {
          faults.push(`${index.cards[batch[at]].name} is left out. ${reasonOf(error)}`);
        }
      }
      this.done += batch.length;
    }
    this.show(plan);
  }

  /**
   * @param {import("../cards/source.js").Source} source
   * @param {import("../cards/sheets.js").Plan} plan
   */
  stackOf(source, { size, roster }) {
    if (source.card.role === "encounter") return { faces: setFaces(source, roster, this.#bench), cover: null };
    return { faces: setFaces(source, size, this.#bench), cover: coverFace(source, size) };
  }

  /** @param {import("../cards/sheets.js").Plan} plan */
  show(plan) {
    const stacks = [...this.counts].flatMap(([route, count]) => {
      const stack = this.#laidOut.get(route);
      return stack ? { ...stack, count } : [];
    });
    const { sheets, cards } = impose(plan, this.inputs, stacks);
    const { width, height } = plan.page;
    this.#pageRule.textContent = `@page { size: ${width}mm ${height}mm; margin: 0 }
      #_cards { --page-width: ${width}mm; --page-height: ${height}mm }`;
    this.#pageWidth = width;
    this.#sheets.replaceChildren(...sheets.map((sheet) => make("div", { class: "leaf" }, sheet)));
    this.fit();
    const turned = width > height ? ", landscape" : "";
    this.status = sheets.length ? `${counted(cards, "card")} on ${counted(sheets.length, "page")}${turned}.` : "";
    const asked = this.counts.size || this.query.has("of") || this.query.has("filter");
    if (asked && !sheets.length && !this.faults.length) this.faults.push(`There is nothing to print. ${this.#mend}`);
  }

  /** What to do when a choice comes to no cards. */
  get #mend() {
    if (this.counts.size) return "Raise a count.";
    return this.isOn("player") ? "Only creatures have player-facing cards." : "Choose again.";
  }

  /** The preview is scaled as a picture, so that no line breaks differently. */
  fit() {
    const scale = Math.min(1, this.#table.clientWidth / (this.#pageWidth * PIXELS_PER_MM));
    this.#sheets.style.setProperty("--scale", String(scale));
  }

  /** @param {string} name */
  isOn = (name) => this.inputs[name] === "1";

  /** @param {Record<string, string>} changes */
  async set(changes) {
    const defaults = settingsOf(this.index, new URLSearchParams());
    this.change((query) => {
      for (const [name, value] of Object.entries(changes)) {
        if (value === defaults[name]) query.delete(name);
        else query.set(name, value);
      }
    });
  }

  /**
   * @param {string} route
   * @param {Event} event
   */
  setCount(route, event) {
    const { valueAsNumber: count, validity } = /** @type {HTMLInputElement} */ (event.target);
    this.#miscounted = validity.valid ? "" : route;
    if (!validity.valid || Number.isNaN(count)) return this.draw();
    this.change((query) => {
      removeValues(query, "count", (each) => each.startsWith(`${route}:`));
      query.append("count", `${route}:${count}`);
    });
  }

  /** @param {(query: URLSearchParams) => void} edit */
  change(edit) {
    const query = new URLSearchParams(this.query);
    edit(query);
    history.replaceState(null, "", String(query) ? `?${query}` : location.pathname);
    this.open(query.toString());
  }

  countFields() {
    const { cards, max_copies } = this.index;
    const leave = () => {
      this.#miscounted = "";
      this.draw();
    };
    return html`<details class="counts" ?open=${this.counts.size <= SHORT_LIST}><summary>How many of each</summary>${[
      ...this.counts,
    ].map(
      ([route, count]) => html`<label>${cards[route].name}${cards[route].role === "encounter" ? " (roster)" : ""}
        <input type="number" inputmode="numeric" min="0" max=${max_copies} data-value=${count}
          aria-invalid=${route === this.#miscounted ? "true" : nothing} @blur=${leave}
          @input=${(/** @type {Event} */ event) => this.setCount(route, event)}></label>
        ${route === this.#miscounted ? html`<p class="refusal" role="alert">Type a whole number from 0 to ${max_copies}.</p>` : nothing}`,
    )}</details>`;
  }

  nothingChosen() {
    const pinned = new URLSearchParams(pins().map((route) => ["of", route]));
    return html`<div class="empty"><p>Choose Print on a creature, a family or an encounter, or start here.</p>
      <p class="actions"><a class="button" href=${pageUrl("bestiary")}>Filter the bestiary</a>
        ${pins().length ? html`<a class="button" href="?${pinned}">Print ${pins().length} pinned</a>` : nothing}
        <a class="button" href="?of=*">Print every creature</a></p></div>`;
  }

  /** @param {string} [state] `working` or `ready`. */
  draw(state = this.dataset.state) {
    this.dataset.state = state;
    const working = state === "working";
    const choices = Object.entries(LABELS).filter(([name]) => name !== "flip" || this.inputs.layout === "duplex");
    render(
      html`<div class="print-settings">
          <div class="fields">${choices.map(([name, label]) => selectField(this, name, label, this.index.choices[name]))}</div>
          <div class="switches">${Object.entries(SWITCHES).map(
            ([
              name,
              label,
            ]) => html`<label class="switch"><input type="checkbox" name=${name} .checked=${this.isOn(name)}
              @change=${() => this.set({ [name]: this.isOn(name) ? "0" : "1" })}><span>${label}</span></label>`,
          )}</div>
          <div class="actions">
            <button type="button" class="primary" ?disabled=${working || !this.status} @click=${() => print()}>Print</button>
            <p role="status">${this.status}</p>
          </div>
          ${working && this.total > BATCH ? html`<progress aria-label="Cards laid out" max=${this.total} value=${this.done}></progress>` : nothing}
          <small>Print at 100%, not “fit to page”. To keep a file, choose “Save as PDF”.</small>
          ${this.counts.size ? this.countFields() : nothing}
        </div>
        <div class="print-preview">
          ${this.faults.map((fault) => html`<p class="refusal" role="alert">${fault}</p>`)}
          ${working || this.status || this.faults.length ? nothing : this.nothingChosen()}
          ${this.#table}
        </div>`,
      this,
    );
    fillNumberFields(this, document.activeElement);
  }
}

customElements.define("ff-print", PrintPage);
