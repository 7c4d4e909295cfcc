/** @file The dice calculator: roll, history, exact odds, and two expressions compared. */

import { html, nothing } from "../../vendor/lit-html.js";
import { barTable, refusal, strip, whenAnswered } from "../answers.js";
import { Calculator } from "../calculator.js";
import { facesField, numberField, textField } from "../fields.js";
import { typeset } from "../rolls.js";

/** @typedef {import("../engine.js").Answer} Answer */

const MOST_BARS = 60;
const MOST_LABELS = 20;

class Dice extends Calculator {
  /** @type {Record<string, string>} */
  defaults = { dice: "2d6" };
  /** @type {Answer | null} */
  rolled = null;

  questions() {
    const { dice, versus } = this.inputs;
    return {
      odds: { op: "dice.odds", expression: dice, target: this.number("total"), max_rows: MOST_BARS },
      versus: versus?.trim() ? { op: "dice.compare", first: dice, second: versus, max_rows: MOST_BARS } : null,
    };
  }

  async throw() {
    this.rolled = await this.roll(this.inputs.dice, { op: "dice.roll", expression: this.inputs.dice });
  }

  template() {
    const { odds, versus } = this.answers;
    return html`<form class="panel" novalidate @submit=${this.act(() => this.throw())}>
        <div class="fields">
          ${textField(this, "dice", "Dice", { hint: "4d6kh3 + 2", invalid: odds?.position !== undefined })}
          ${facesField(this, "3 5")}
          <button class="primary">Roll</button>
        </div>
        ${this.onOwnPage ? html`<small>Try d%, 4d6kh3, 2d20kl1, (2d6 + 1) × 10 or 2d10 + 2 >= 17.</small>` : nothing}
        ${this.rolled?.error === odds?.error ? nothing : refusal(this.rolled)}${this.log}
      </form>
      <div class="panel">
        ${whenAnswered(odds, (answer) => this.distribution(answer, versus?.ok ? versus : undefined))}
        ${odds?.ok && versus ? whenAnswered(versus, (answer) => this.comparison(answer)) : nothing}
        ${odds?.position === undefined ? nothing : html`<pre aria-hidden="true">${this.inputs.dice}\n${" ".repeat(odds.position)}^</pre>`}
        <div class="fields">
          ${numberField(this, "total", "Chance of a total", { size: "medium" })}
          ${textField(this, "versus", "Compare with", { hint: "d12", invalid: versus?.ok === false && odds?.ok })}
        </div>
        ${odds?.target ? this.target(odds.target) : nothing}
        ${odds?.ok ? this.table(odds) : nothing}
      </div>`;
  }

  /**
   * @param {Answer} odds
   * @param {Answer} [versus]
   */
  distribution(odds, versus) {
    const rows = /** @type {any[]} */ (versus ? versus.first.rows : odds.rows);
    const labelled = rows.length <= MOST_LABELS ? rows : [rows[0], rows.at(-1)];
    const total = Number(this.number("total"));
    /** @type {[string, unknown][]} */
    const figures = [
      ["Lowest", typeset(odds.minimum)],
      ["Average", odds.mean_text],
      ["Highest", typeset(odds.maximum)],
    ];
    if (odds.percent) figures.unshift(["Succeeds", odds.percent]);
    return html`${strip(figures)}
      <div>
        <div class="chart" role="img" aria-label="The chance of each total. The table below has the same numbers.">
          ${rows.map(
            (row, index) => html`<div class=${total >= row.low && total <= row.high ? "chosen" : ""}
              title="${row.label}: ${row.percent}" @click=${() => this.set({ total: String(row.low) })}>
              <i style="--height:${row.height}"></i>${versus ? html`<i style="--height:${versus.second.rows[index].height}"></i>` : nothing}
            </div>`,
          )}
        </div>
        <div class="axis ${labelled === rows ? "every" : ""}" aria-hidden="true">
          ${labelled.map((row) => html`<span>${row.label}</span>`)}
        </div>
      </div>`;
  }

  /** @param {any} target */
  target(target) {
    return strip([
      ["Exactly", target.exactly.percent],
      ["At least", target.at_least.percent],
      ["At most", target.at_most.percent],
    ]);
  }

  /** @param {Answer} answer */
  comparison({ first, second, tie }) {
    return html`<p><i class="key"></i> ${this.inputs.dice} averages <b>${first.mean_text}</b>.
        <br><i class="key second"></i> ${this.inputs.versus} averages <b>${second.mean_text}</b>.</p>
      ${strip([
        ["First is higher", first.wins.percent],
        ["Tie", tie.percent],
        ["Second is higher", second.wins.percent],
      ])}`;
  }

  /** @param {Answer} odds */
  table(odds) {
    /** @type {[string, (row: any) => unknown][]} */
    const columns = [
      ["At least", (row) => row.at_least.percent],
      ["At most", (row) => row.at_most.percent],
    ];
    return html`<details><summary>Every total</summary><div>${barTable("Total", odds.rows, { columns })}</div></details>`;
  }
}

customElements.define("ff-dice", Dice);
