/** @file One of a forecast's fights, read as a log. */

import { html, nothing } from "../../vendor/lit-html.js";
import { working } from "../answers.js";
import { reasonOf } from "../site.js";

export class Reading {
  /** @type {number | null} */
  #number = null;
  /** @type {import("../engine.js").Answer | null} */
  #fight = null;
  #error = "";

  /**
   * @param {import("./run.js").Run} run
   * @param {() => void} onChange
   */
  constructor(run, onChange) {
    this.run = run;
    this.onChange = onChange;
  }

  /** @param {number | null} number */
  async #open(number) {
    [this.#number, this.#fight, this.#error] = [number, null, ""];
    this.onChange();
    if (number === null) return;
    try {
      const fight = await this.run.oneFight(number);
      if (number === this.#number) this.#fight = fight;
    } catch (error) {
      if (number === this.#number) this.#error = reasonOf(error);
    }
    this.onChange();
  }

  #log() {
    if (this.#error) return html`<p class="refusal" role="alert">${this.#error}</p>`;
    if (!this.#fight) return this.#number === null ? nothing : html`<p class="waiting">Playing it again…</p>`;
    /** @param {{title: string, steps: string[]}} entry */
    const step = ({ title, steps }) =>
      html`<li><b>${title}</b>${steps.length ? working({ ok: true, steps }) : nothing}</li>`;
    return html`<div class="annals" role="group" aria-label="The fight's log" tabindex="0"><ol>${this.#fight.log.map(step)}</ol></div>`;
  }

  /** @param {import("./run.js").Report} report */
  draw({ examples }) {
    const submit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      this.#open(Number(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("number")));
    };
    const example = (/** @type {{label: string, number: number}} */ { label, number }) =>
      html`<button type="button" aria-pressed=${number === this.#number} @click=${() => this.#open(number === this.#number ? null : number)}>${label}</button>`;
    return html`<form class="fields" @submit=${submit}>${examples.map(example)}
        <span><label class="field">Fight number<input type="number" name="number" min="1" inputmode="numeric" required></label><button>Read</button></span></form>
      <p class="fight-title" role="status">${this.#fight?.title}</p>${this.#log()}`;
  }
}
