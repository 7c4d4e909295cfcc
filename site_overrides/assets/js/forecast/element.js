/** @file The forecast of a fight. A page makes one, keeps it, and tells it what to forecast. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { counted } from "../counted.js";
import { make } from "../dom.js";
import { drawField, readFields } from "../fights/forms.js";
import { keptOf } from "../fights/party.js";
import { onPartyChanged } from "../fights/party-panel.js";
import { reasonOf } from "../site.js";
import { loadStyles } from "../styles.js";
import { Reading } from "./reading.js";
import { drawCharts, drawList, drawOutcomes, hasFights } from "./report.js";
import { Run } from "./run.js";
import { fieldsFor, sidesOf } from "./sides.js";

/** @typedef {import("./sides.js").Subject} Subject */

const FIGHTS = 400;
/** Fewer fights say too little to be shown, or compared with. */
const FEWEST = 16;
/** The sentence must stand still for long enough to be read. */
const REDRAW_MS = 500;
const UNPLAYED = new Set(["name", "description", "text"]);

export const styled = loadStyles("forecast");

export class Forecast extends HTMLElement {
  /** The result in a few words, which a page may place where it is always seen. */
  glance = make("span", { class: "glance" });
  /** @type {Subject} */
  #subject = { game: "", cast: [] };
  #key = "";
  /** @type {import("./sides.js").Picks} */
  #picks = {};
  /** @type {import("../fights/forms.js").Field[]} */
  #pickFields = [];
  /** The tactics and the area, once the GM has changed them. */
  #settings = {};
  /** @type {Run | null} That of the inputs as they now are. */
  #run = null;
  /** @type {Reading | null} Its run is the one that is shown, which is an earlier one until this has a report. */
  #shown = null;
  /** @type {unknown} The tally that a change is measured from. */
  #before;
  #goal = FIGHTS;
  /** @type {AbortController | null} */
  #playing = null;
  /** Whether the GM has asked for it, and not stopped it. */
  #isOn = false;
  #error = "";
  #news = "";

  constructor() {
    super();
    addEventListener("pagehide", () => this.#playing && this.#stop());
  }

  /** @param {Subject} subject */
  about(subject) {
    const { game, plan, state, cast } = subject;
    if (!(this.#key || state)) onPartyChanged(game, () => this.about(this.#subject));
    const planned = JSON.stringify(plan, (name, value) => (UNPLAYED.has(name) ? undefined : value));
    const key = JSON.stringify([planned, state ?? keptOf(cast), cast]);
    if (key === this.#key) return this;
    if (plan?.party_route !== this.#subject.plan?.party_route) delete this.#picks.party;
    [this.#subject, this.#key] = [subject, key];
    /* A fight in play changes with every tap, and those must not have to share the engine. */
    if (state) this.#isOn = false;
    this.#restart();
    return this;
  }

  start() {
    this.#isOn = true;
    this.#play();
  }

  connectedCallback() {
    this.#play();
  }

  disconnectedCallback() {
    this.#pause();
  }

  #pause() {
    this.#playing?.abort();
    this.#playing = null;
  }

  #stop() {
    this.#pause();
    [this.#isOn, this.#news] = [false, "Stopped."];
    this.#draw();
  }

  #restart() {
    this.#pause();
    if (this.#run && this.#run.played >= FEWEST) this.#before = this.#run.tally;
    [this.#run, this.#goal, this.#error, this.#news] = [null, FIGHTS, "", ""];
    this.#play();
  }

  get #isDone() {
    return Boolean(this.#run && (this.#run.played >= this.#goal || this.#run.report?.caution));
  }

  async #play() {
    if (this.#playing || this.#isDone || !(this.#isOn && this.isConnected)) return this.#draw();
    [this.#playing, this.#error, this.#news] = [new AbortController(), "", "Forecasting…"];
    const { signal } = this.#playing;
    this.#draw();
    try {
      const run = this.#run ?? (await this.#prepare(signal));
      for (let drawn = 0; !this.#isDone; ) {
        await run.advance(run.played < FEWEST ? FEWEST : this.#goal, signal);
        const isFirst = this.#shown?.run !== run && (run.played >= FEWEST || this.#isDone);
        if (isFirst) this.#shown = new Reading(run, () => this.#draw());
        else if (performance.now() - drawn < REDRAW_MS) continue;
        drawn = performance.now();
        this.#draw();
      }
      this.#news = `${run.report?.sentence} ${run.report?.moved}`;
    } catch (error) {
      if (signal.aborted) return;
      [this.#error, this.#news] = [reasonOf(error), ""];
    }
    this.#playing = null;
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  async #prepare(signal) {
    const fields = await fieldsFor(this.#subject, this.#picks);
    signal.throwIfAborted();
    this.#pickFields = fields;
    const picks = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    const { fight, sample } = await sidesOf(this.#subject, picks);
    signal.throwIfAborted();
    this.#run = new Run(this.#subject.game, { ...fight, ...this.#settings }, { sample, before: this.#before });
    return this.#run;
  }

  /**
   * Fields that start the forecast again as they change.
   * @param {import("../fights/forms.js").Field[]} fields
   * @param {(values: Record<string, any>) => void} take
   */
  #form(fields, take) {
    const change = (/** @type {Event} */ event) => {
      const form = /** @type {HTMLFormElement} */ (event.currentTarget);
      if (!form.reportValidity()) return;
      take(readFields(form));
      this.#isOn = true;
      this.#restart();
    };
    return fields.length
      ? html`<form class="fields" @submit=${(/** @type {Event} */ event) => event.preventDefault()} @change=${change}>${fields.map((field) => drawField({ ...field, required: true }))}</form>`
      : nothing;
  }

  /** It is always the same button, so that the keyboard keeps its place. */
  #controls() {
    const played = this.#run?.played ?? 0;
    const more = () => {
      this.#goal += FIGHTS;
      this.start();
    };
    const start = () => this.start();
    const count = `${played.toLocaleString("en")} of ${this.#goal.toLocaleString("en")} fights`;
    const margin = played >= FEWEST && this.#run?.report?.margin;
    const within = margin ? ` · ±${counted(margin, "point")}` : "";
    /** @type {() => [label: string, press: () => void, note?: string]} */
    const offer = () => {
      if (this.#playing) return ["Stop", () => this.#stop(), played ? count + within : "Getting ready…"];
      if (this.#error) return ["Try again", start];
      if (this.#isDone) return [`Play ${FIGHTS} more`, more, count + within];
      if (played) return ["Go on", start, `Stopped at ${count}${within}`];
      if (this.#shown) return ["Forecast again", start, "This is from before the last change."];
      return ["Forecast the fight", start, `It is played ${FIGHTS} times, by the game's own rules.`];
    };
    const [label, press, note] = offer();
    if (this.#run?.report?.caution) return nothing;
    return html`<div class="running"><button type="button" @click=${press}>${label}</button>
      <div>${this.#playing ? html`<progress aria-hidden="true" max=${this.#goal} value=${played || nothing}></progress>` : nothing}<small>${note}</small></div></div>`;
  }

  #draw() {
    const report = this.#shown?.run.report;
    const isStale = this.#shown?.run !== this.#run;
    const result = isStale && this.#error ? null : report;
    const settings = this.#form(report?.settings ?? [], (values) => Object.assign(this.#settings, values));
    /** @type {(title: string, ...parts: unknown[]) => unknown} */
    const part = (title, ...parts) =>
      html`<div class="part" role="group" aria-label=${title}><h3 class="label">${title}</h3>${parts}</div>`;
    const hadFocus = this.contains(document.activeElement);
    this.toggleAttribute("data-stale", isStale);
    this.glance.textContent = isStale ? "" : (result?.glance ?? "");
    render(
      html`<p class="unseen" role="status">${this.#news}</p>
        ${
          result
            ? html`<div class="finding"><p class="sentence">${result.sentence}</p>${result.moved ? html`<p class="moved">${result.moved}</p>` : nothing}
          ${this.#shown?.run.wording.sample ? html`<small>That is for the game's sample party, which may be stronger or weaker than yours.</small>` : nothing}</div>`
            : nothing
        }
        ${this.#error ? html`<p class="refusal" role="alert">The fight could not be forecast. ${this.#error}</p>` : nothing}
        ${result && hasFights(result) ? drawOutcomes(result) : nothing}
        <div class="steering">${this.#controls()}${this.#form(this.#pickFields, (values) => Object.assign(this.#picks, values))}</div>
        ${result && !result.caution ? drawCharts(result) : nothing}
        ${
          report
            ? html`<div class="parts">${part("What was assumed", settings, drawList(result ? [...result.assumptions, result.margin_text].filter(Boolean) : []))}
          ${result ? part("What was not played", result.not_played.length ? drawList(result.not_played) : html`<p>Every ability and trait was played.</p>`) : nothing}</div>`
            : nothing
        }
        ${result?.examples.length && !result.caution ? part("Read a fight", this.#shown?.draw(result)) : nothing}`,
      this,
    );
    if (hadFocus && !this.contains(document.activeElement)) this.querySelector("select")?.focus();
    /* A list that has been touched no longer follows its options' `selected`. */
    for (const select of this.querySelectorAll("select"))
      if (select !== document.activeElement)
        select.value = select.querySelector("[selected]")?.getAttribute("value") ?? "";
  }
}

customElements.define("ff-forecast", Forecast);
