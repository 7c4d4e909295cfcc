/** @file The calculator of any roll or calculation in a game.yaml: its inputs, its odds or its answer, and a roll. */

import { html, nothing } from "../../vendor/lit-html.js";
import { barTable, nameFields, refusal, strip, whenAnswered, working } from "../answers.js";
import { Calculator } from "../calculator.js";
import { capitalised, numberField, selectField, switchField, textField } from "../fields.js";
import { typeset } from "../rolls.js";

/** @typedef {import("../engine.js").Answer} Answer */
/**
 * @typedef {object} Input
 * @property {string} name
 * @property {string} label
 * @property {"number" | "choice" | "yes-no" | "dice"} type
 * @property {string} start
 * @property {string[]} choices
 * @property {number} [min]
 * @property {number} [max]
 */

const MOST_BARS = 60;

class Roll extends Calculator {
  /**
   * A roll has `game` and `roll`. A calculation has `op`, `figures` and `rolls`.
   * @type {{label: string, inputs: Input[], game?: string, roll?: string, op?: string, figures: string[][], rolls?: boolean}}
   */
  about = JSON.parse(this.dataset.about ?? "");
  /** @type {Record<string, string>} */
  defaults = Object.fromEntries(this.about.inputs.map(({ name, start }) => [name, start]));

  /** @param {string} operation */
  request(operation) {
    const { game, roll, op, inputs } = this.about;
    const given = Object.fromEntries(inputs.map((input) => [input.name, this.valueOfInput(input) ?? null]));
    return op ? { op, ...given } : { op: `${game}.${operation}`, roll, inputs: given };
  }

  /** @param {Input} input */
  valueOfInput({ name, type }) {
    if (type === "yes-no") return this.isOn(name);
    return type === "number" ? this.number(name) : this.inputs[name]?.trim() || null;
  }

  /** @returns {Record<string, Record<string, unknown> | null>} */
  questions() {
    const request = this.request("odds");
    if (this.about.op) return { sum: this.about.rolls ? null : request };
    return { odds: { ...request, max_rows: MOST_BARS } };
  }

  async throw() {
    if (this.about.op && !this.about.rolls) return;
    this.rolled = await this.roll(this.about.label, this.request("roll"));
  }

  /** @param {Input} input */
  field({ name, label, type, choices, min, max }) {
    if (type === "number") return numberField(this, name, label, { min, max, size: label.length > 8 ? "medium" : "" });
    if (type === "dice") return textField(this, name, label, { size: "medium", hint: "such as d6" });
    return selectField(
      this,
      name,
      label,
      choices.map((choice) => [choice, capitalised(choice)]),
    );
  }

  template() {
    const { label, inputs, op, rolls } = this.about;
    const { odds, sum } = this.answers;
    const dice = html`<div class="fields">
      ${textField(this, "faces", "Real dice, if rolled", { hint: odds?.ok ? odds.expression : undefined, size: "medium" })}
      <button class="primary">Roll</button>
    </div>`;
    const switches = inputs.filter(({ type }) => type === "yes-no");
    const others = inputs.filter(({ type }) => type !== "yes-no");
    nameFields(Object.fromEntries(inputs.map((input) => [input.name, input.label])));
    return html`<form class="panel" aria-label=${label} novalidate @submit=${this.act(() => this.throw())}>
      ${others.length ? html`<div class="fields">${others.map((input) => this.field(input))}</div>` : nothing}
      ${switches.length ? html`<div class="actions">${switches.map((each) => switchField(this, each.name, each.label))}</div>` : nothing}
      ${op ? nothing : whenAnswered(odds, (answer) => this.chances(answer))}
      ${op && !rolls ? whenAnswered(sum, (answer) => html`${this.figures(answer)}${working(answer)}`) : dice}
      ${op && this.rolled?.ok ? this.figures(this.rolled) : nothing}
      ${this.rolled?.error === odds?.error ? nothing : refusal(this.rolled)}${this.log}
      ${odds?.ok && odds.outcome_rows.length ? html`<details><summary>Every total</summary><div>${this.totals(odds)}</div></details>` : nothing}
    </form>`;
  }

  /** @param {Answer} answer */
  figures(answer) {
    /** @param {unknown} value */
    const shown = (value) =>
      typeof value === "boolean" ? (value ? "Yes" : "No") : typeof value === "number" ? typeset(value) : (value ?? "–");
    return strip(this.about.figures.map(([key, label]) => [label, shown(answer[key === "chance" ? "percent" : key])]));
  }

  /** @param {Answer} odds */
  chances(odds) {
    const rows = /** @type {{label: string}[]} */ (odds.outcome_rows);
    const lit = rows.findIndex((row) => row.label === this.rolled?.outcome) + 1;
    /** @type {[string, unknown][]} */
    const range = [
      ["Lowest", typeset(odds.minimum)],
      ["Average", odds.mean_text],
      ["Highest", typeset(odds.maximum)],
    ];
    return html`${strip([...odds.figures, ...range])}
      ${rows.length ? barTable("Outcome", rows, { lit }) : this.totals(odds)}
      ${working({ ...odds, steps: odds.steps?.slice(0, odds.steps.length - rows.length) })}`;
  }

  /** @param {Answer} odds */
  totals({ rows }) {
    const total = this.rolled?.total;
    const lit = rows.findIndex((/** @type {any} */ row) => row.low <= total && total <= row.high) + 1;
    return barTable("Total", rows, { columns: [["At least", (row) => row.at_least.percent]], lit });
  }
}

customElements.define("ff-roll", Roll);
