/** @file The squad calculator: a pool of minions, its captain, and what damage does to it. */

import { strip, undoButton, whenAnswered, working } from "../../js/answers.js";
import { Calculator } from "../../js/calculator.js";
import { ask } from "../../js/engine.js";
import { loadStatBlock } from "../../js/entries.js";
import { creatureField, numberField, selectField, switchField } from "../../js/fields.js";
import { isOn, numberCheck, switchCheck, toNumber } from "../../js/inputs.js";
import { countOnce } from "../../js/presses.js";
import { lightRow } from "../../js/rolls.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { showCaptain } from "./captained-block.js";
import { abilityOf, damageTypeField } from "./shared.js";

/** @typedef {import("../../js/engine.js").Answer} Answer */

/** @type {[string, string][]} */
const BENEFITS = [
  ["", "Something else"],
  ["stamina", "Stamina"],
  ["strike_damage", "Strike damage"],
  ["strike_bonus", "Bonus to strikes"],
  ["strike_edge", "Edges on strikes"],
];
const MAKE_UP = ["size", "stamina", "benefit", "boost"];
const AFRESH = { pool: "" };
const NO_HIT = { amount: "", type: "", hit: "1", area: "", pierce: "" };

export class Squad extends Calculator {
  mostTargets = 8;
  /** @type {typeof import("./squad-attacks.js") | undefined} */
  forms;
  /** @type {Record<string, string>} */
  defaults = {
    size: "8",
    stamina: "5",
    strike: "2",
    hit: "1",
    strikers: "2",
    bonus: "2",
    tier1: "2",
    tier2: "4",
    tier3: "5",
    boost: "1",
  };
  /** @type {Record<string, string>} */
  pickable = { organization: "minion" };
  /** @type {Answer | null} What last happened to the pool. */
  last = null;
  /** @type {Answer | null} */
  attacked = null;
  /** @type {Answer | null} */
  struck = null;
  /** @type {HTMLElement | null} On the tool's own page, the minion's stat block. */
  block = null;
  /** @type {any} On the minion's page, its sheet at the level that the reader has chosen. */
  rescaled = null;

  get benefit() {
    if (this.sheet) return this.sheet.benefit ?? undefined;
    return this.inputs.benefit ? { kind: this.inputs.benefit, amount: this.number("boost") } : undefined;
  }

  get pool() {
    return {
      stamina: this.sheet?.stamina ?? this.number("stamina"),
      size: this.number("size"),
      pool: this.number("pool"),
    };
  }

  get state() {
    return { ...this.pool, benefit: this.isOn("captain") ? this.benefit : undefined };
  }

  get strikers() {
    const free_strike = this.sheet?.free_strike ?? this.number("strike");
    return { free_strike, alive: this.answers.status?.alive, benefit: this.state.benefit };
  }

  /** This minion's stat blocks on the page. */
  get blocks() {
    return [...document.querySelectorAll(".block")].filter(
      (block) => block.getAttribute("data-route") === this.sheet?.route,
    );
  }

  /** @param {any} sheet */
  accepts(sheet) {
    return sheet.organization === "minion";
  }

  /**
   * Starts a new squad of this minion at another level.
   * @param {any} sheet
   */
  useSheet(sheet) {
    this.rescaled = sheet;
    this.last = this.attacked = this.struck = null;
    this.undos.length = 0;
    return this.set(AFRESH);
  }

  questions() {
    this.sheet &&= this.rescaled ?? this.sheet;
    const { speed, stamina, free_strike, abilities = [] } = this.sheet ?? {};
    const printed = abilities.map((/** @type {any} */ { place, main_action, ...ability }) => ability);
    const captained = {
      op: "draw-steel.with_captain",
      benefit: this.benefit,
      speed,
      stamina,
      free_strike,
      abilities: printed,
    };
    return {
      status: { op: "draw-steel.squad_status", ...this.state },
      captained: this.sheet && this.isOn("captain") ? captained : null,
    };
  }

  /** Their forms are loaded when one is opened. */
  attacks() {
    const ability = abilityOf(this);
    const load = async () => {
      this.forms ??= await import("./squad-attacks.js");
      this.refresh();
    };
    const name = ability && this.sheet?.abilities.length === 1 ? `: ${ability.name}` : "";
    return html`${ability ? html`<details @toggle=${load}><summary>Squad attack${name}</summary>${this.forms?.attackForm(this)}</details>` : nothing}
      <details @toggle=${load}><summary>Joint free strikes</summary>${this.forms?.freeStrikeForm(this)}</details>`;
  }

  otherChecks() {
    return [
      switchCheck("captain", "Captain"),
      numberCheck("pool", "Pool", 0),
      numberCheck("targets", "Targets", 1, this.mostTargets),
    ];
  }

  async answered() {
    if (this.onOwnPage && this.block?.dataset.route !== this.sheet?.route) {
      const { sheet } = this;
      const block = sheet && (await loadStatBlock(sheet.route).catch(() => null));
      if (sheet !== this.sheet) return;
      this.block = block;
      this.draw();
    }
    const { captained } = this.answers;
    for (const block of this.blocks) showCaptain(block, this.sheet, captained?.ok ? captained : undefined);
  }

  /** @param {string[]} names */
  outdate(names) {
    if (names.some((name) => name === "creature" || MAKE_UP.includes(name))) this.last = null;
    if (names.every((name) => name in NO_HIT)) return;
    if (this.attacked) for (const block of this.blocks) lightRow(block, null);
    this.attacked = this.struck = null;
  }

  /** @param {Record<string, string>} changes */
  set(changes) {
    /* Another size or Stamina is a new squad, so the damaged one must be there to go back to. */
    if (changes.pool === "" && this.inputs.pool && MAKE_UP.some((name) => name in changes)) {
      this.undos.push(Object.fromEntries(["pool", ...MAKE_UP].map((name) => [name, this.inputs[name] ?? ""])));
    }
    return super.set(changes);
  }

  undo() {
    this.last = null;
    return super.undo();
  }

  /** @param {Record<string, string>} typed The inputs as they were at the click. */
  async damage(typed) {
    const { immunities, weaknesses } = this.sheet ?? {};
    const number = (/** @type {string} */ name) => toNumber(typed[name]);
    this.last = await ask({
      op: "draw-steel.squad_damage",
      ...this.state,
      amount: number("amount"),
      targets: number("hit"),
      area: isOn(typed.area),
      damage_type: typed.type || undefined,
      ignores_immunity: isOn(typed.pierce) || undefined,
      ...(this.sheet ? { immunities, weaknesses } : { immunity: number("immunity"), weakness: number("weakness") }),
    });
    if (this.last.ok) await this.step({ pool: String(this.last.pool) });
    else if (!this.inputs.amount)
      await this.set(Object.fromEntries(Object.keys(NO_HIT).map((name) => [name, typed[name]])));
  }

  /** @param {Event} event */
  submitDamage(event) {
    const typed = { ...NO_HIT, ...this.inputs };
    event.preventDefault();
    if (!this.inputs.amount) return this.querySelector("input[name=amount]")?.closest("input")?.focus();
    /* The form is cleared at once, so that the next hit can be typed and cannot inherit this one's type or area. */
    this.set(NO_HIT);
    countOnce();
    this.enqueue(() => this.damage(typed));
  }

  async heal() {
    this.last = await ask({ op: "draw-steel.squad_heal", ...this.state });
  }

  async changeCaptain() {
    const attach = !this.isOn("captain");
    this.last = await ask({ op: "draw-steel.captain_change", ...this.pool, benefit: this.benefit, attach });
    if (this.last.ok) await this.step({ captain: attach ? "1" : "", pool: String(this.last.pool) });
  }

  reset() {
    this.last = null;
    return this.step(AFRESH);
  }

  template() {
    if (this.isLoading) return html`<p class="waiting">Loading…</p>`;
    return html`<div class="panel">
      <div class="fields">
        ${creatureField(this, "Minion", "My own numbers", { ...AFRESH, captain: "", ability: "" })}
        ${numberField(this, "size", "Squad size", { min: 1, max: 8, resets: AFRESH })}
        <button type="button" @click=${this.once(() => this.changeCaptain())}>${this.isOn("captain") ? "Lose" : "Attach"} captain</button>
      </div>
      ${this.sheet ? nothing : this.ownNumbers()}
      ${this.isOn("captain") ? html`<p><b>With captain:</b> ${this.sheet?.with_captain || "the benefit applies"}</p>` : nothing}
      ${whenAnswered(this.answers.status, (status) => this.status(status))}
      <form class="widget" novalidate @submit=${(/** @type {Event} */ event) => this.submitDamage(event)}>
        <div class="fields">
          ${numberField(this, "amount", "Damage", { min: 0 })}${damageTypeField(this, this.sheet)}
          <button class="primary">Apply</button>
        </div>
        <div class="fields">
          ${numberField(this, "hit", "Minions hit", { min: 1, max: 8 })}${switchField(this, "area", "Area")}
          ${switchField(this, "pierce", "Ignores immunity")}
          ${this.sheet ? nothing : ["Weakness", "Immunity"].map((label) => numberField(this, label.toLowerCase(), label, { min: 0 }))}
        </div>
      </form>
      <div class="widget" role="status">${working(this.last)}</div>
      <div class="actions">
        ${undoButton(this)}
        <button type="button" @click=${this.act(() => this.heal())}>Heal</button>
        <button type="button" @click=${this.once(() => this.reset())}>New squad</button>
      </div>
      ${this.attacks()}
    </div>
    ${this.block ?? nothing}`;
  }

  ownNumbers() {
    return html`<div class="fields">
      ${numberField(this, "stamina", "Stamina each", { min: 1, resets: AFRESH })}${numberField(this, "strike", "Free strike", { min: 0 })}
      ${selectField(this, "benefit", "Captain gives", BENEFITS, { resets: AFRESH })}
      ${this.inputs.benefit ? numberField(this, "boost", "How much", { min: 1, resets: AFRESH }) : nothing}
    </div>`;
  }

  /** @param {Answer} status */
  status(status) {
    return html`${strip([
      ["Pool", status.pool],
      ["Alive", `${status.alive} of ${status.size}`],
      ["Next dies at", status.next_threshold],
    ])}
    <ul class="pips" aria-label="Minions">${status.pips.map(
      (/** @type {any} */ pip) => html`<li class=${pip.alive ? "" : "spent"} style="--fill:${pip.fill}">
        ${pip.alive ? pip.stamina : html`<span class="unseen">Dead</span>`}</li>`,
    )}</ul>`;
  }
}

customElements.define("draw-steel-squad", Squad);
