/** @file The dice calculator: roll, history, exact odds, and two expressions compared. */

import { html, nothing } from "../../vendor/lit-html.js";
import { barTable, refusal, strip, whenAnswered } from "../answers.js";
import { Calculator } from "../calculator.js";
import { facesField, numberField, textField } from "../fields.js";
import { typeset } from "../rolls.js";

/** @typedef {import("../engine.js").Answer} Answer */

const MOST_BARS = 60;
/* In pixels, on a phone. */
const AXIS = { width: 320, letter: 6, leastGap: 4, gap: 12 };
const PREFIXES = ["", "Second: "];

/**
 * Names one of two expressions, with the colour of its bars.
 * @param {any} odds
 * @param {number} index
 */
const key = ({ expression }, index) => html`<p><i class="key ${index ? "second" : ""}"></i> <b>${expression}</b></p>`;

/**
 * What is written under each bar. Where labels would touch, evenly spaced bars have their lowest total.
 * @param {{label: string, low: number, high: number}[]} rows
 */
function axisLabels(rows) {
  /** @type {(labels: string[], gap: number) => number} */
  const barsFor = (labels, gap) =>
    (rows.length * (Math.max(...labels.map((label) => label.length)) * AXIS.letter + gap)) / AXIS.width;
  const whole = rows.map(({ label }) => label);
  if (barsFor(whole, AXIS.leastGap) <= 1) return whole;
  const labels = rows.map(({ low, high }, at) => typeset(low) + (low < high && at === rows.length - 1 ? "+" : ""));
  const step = [1, 2, 5, 10, 15, 20].find((each) => each >= barsFor(labels, AXIS.gap)) ?? 30;
  const round = rows.findIndex(({ low }, at) => at > 0 && low % step === 0);
  return labels.map((label, at) => ((at - Math.max(round, 1)) % step ? "" : label));
}

/** @param {any} odds */
function range(odds, index = 0) {
  /** @type {[string, unknown][]} */
  const figures = [
    ["Lowest", typeset(odds.minimum)],
    ["Average", odds.mean_text],
    ["Highest", typeset(odds.maximum)],
  ];
  return strip(odds.percent ? [["Succeeds", odds.percent], ...figures] : figures, PREFIXES[index]);
}

/** Past this, the steps say it better. */
const MOST_FACES = 60;
/** @type {Record<number, string>} */
const FATE_SIGNS = { "-1": "−", 0: "", 1: "+" };

/**
 * One group of dice as it fell.
 * @param {{dice: string, label: string, fate: boolean, faces: number[], marks: string[][]}} group
 */
function thrown({ dice, label, fate, faces, marks }) {
  const drawn = faces.map((face, at) => {
    const name = [typeset(face), ...marks[at]].join(", ");
    return html`<span class="thrown-die ${marks[at].join(" ")}" role="img" aria-label=${name} title=${name}>${fate ? FATE_SIGNS[face] : face}</span>`;
  });
  return html`<div role="group" aria-label=${dice}><small>${dice} ${label}</small>${drawn}</div>`;
}

/** @param {Answer | null} rolled */
function tray(rolled) {
  const groups = /** @type {any[]} */ (rolled?.throws ?? []);
  const faces = groups.flatMap((group) => group.faces).length;
  return faces && faces <= MOST_FACES ? html`<div class="thrown">${groups.map(thrown)}</div>` : nothing;
}

class Dice extends Calculator {
  /** @type {Record<string, string>} */
  defaults = { dice: "2d6" };

  questions() {
    const { dice, versus } = this.inputs;
    const target = this.number("total");
    return {
      odds: { op: "dice.odds", expression: dice, target, max_rows: MOST_BARS },
      second:
        versus?.trim() && target !== undefined ? { op: "dice.odds", expression: versus, target, max_rows: 1 } : null,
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
        ${this.onOwnPage ? html`<small>Try 4d6dl1, d20 + 5 adv, 3d6!, 2d6ro&lt;3, 7d10cs>=8, 4dF, d66, max(d6, d8) or 2d10 + 2 >= 17.</small>` : nothing}
        ${this.rolled?.error === odds?.error ? nothing : refusal(this.rolled)}${tray(this.rolled)}${this.log}
      </form>
      <div class="panel">
        ${whenAnswered(odds, (answer) => this.distribution(answer, versus?.ok ? versus : undefined))}
        ${odds?.ok && versus ? whenAnswered(versus, (answer) => this.comparison(answer)) : nothing}
        ${odds?.position === undefined ? nothing : html`<pre aria-hidden="true">${this.inputs.dice}\n${" ".repeat(odds.position)}^</pre>`}
        <div class="fields">
          ${numberField(this, "total", "Chance of a total", { size: "medium" })}
          ${textField(this, "versus", "Compare with", { hint: "d12", invalid: versus?.ok === false && odds?.ok })}
        </div>
        ${odds?.target ? this.targets(odds, versus?.ok ? this.answers.second : undefined) : nothing}
        ${odds?.ok ? this.tables(odds, versus?.ok ? versus : undefined) : nothing}
      </div>`;
  }

  /**
   * @param {Answer} odds
   * @param {Answer} [versus]
   */
  distribution(odds, versus) {
    const rows = /** @type {any[]} */ (versus ? versus.first.rows : odds.rows);
    const tallest = [...rows, ...(versus?.second.rows ?? [])].reduce((a, b) => (b.height > a.height ? b : a));
    const total = Number(this.number("total"));
    return html`${versus ? [versus.first, versus.second].map((each, at) => html`${key(each, at)}${range(each, at)}`) : range(odds)}
      <div>
        <div class="chart-top" aria-hidden="true">${tallest.percent}</div>
        <div class="chart" role="img" aria-label="The chance of each total. The table below has the same numbers.">
          ${rows.map(
            (row, index) => html`<div class=${total >= row.low && total <= row.high ? "chosen" : ""}
              title="${row.label}: ${row.percent}${versus ? ` and ${versus.second.rows[index].percent}` : ""}" @click=${() => this.set({ total: String(row.low) })}>
              <i style="--height:${row.height}"></i>${versus ? html`<i style="--height:${versus.second.rows[index].height}"></i>` : nothing}
            </div>`,
          )}
        </div>
        <div class="axis" aria-hidden="true">${axisLabels(rows).map((label) => html`<span class=${label ? "marked" : ""}>${label}</span>`)}</div>
      </div>`;
  }

  /**
   * @param {Answer} first
   * @param {Answer} [second]
   */
  targets(first, second) {
    const chances = (/** @type {Answer} */ { target }, index = 0) =>
      strip(
        [
          ["Exactly", target.exactly.percent],
          ["At least", target.at_least.percent],
          ["At most", target.at_most.percent],
        ],
        PREFIXES[index],
      );
    return second?.ok ? [first, second].map((each, at) => html`${key(each, at)}${chances(each, at)}`) : chances(first);
  }

  /** @param {Answer} answer */
  comparison({ first, second, tie }) {
    return strip([
      ["First is higher", first.wins.percent],
      ["Tie", tie.percent],
      ["Second is higher", second.wins.percent],
    ]);
  }

  /**
   * @param {Answer} odds
   * @param {Answer} [versus]
   */
  tables(odds, versus) {
    /** @type {[string, (row: any) => unknown][]} */
    const columns = [
      ["At least", (row) => row.at_least.percent],
      ["At most", (row) => row.at_most.percent],
    ];
    const table = (/** @type {any} */ { rows }) => barTable("Total", rows, { columns });
    return html`<details><summary>Every total</summary><div>${
      versus ? [versus.first, versus.second].map((each, at) => html`${key(each, at)}${table(each)}`) : table(odds)
    }</div></details>`;
  }
}

customElements.define("ff-dice", Dice);
