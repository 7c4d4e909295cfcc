/** @file The Threat calculator: a monster's pool for the round, its attacks and its HP. An NPC has only the HP. */

import { strip, undoButton, whenAnswered, working } from "../../js/answers.js";
import { Calculator } from "../../js/calculator.js";
import { make } from "../../js/dom.js";
import { ask } from "../../js/engine.js";
import { capitalised, creatureField, facesField, numberField, selectField } from "../../js/fields.js";
import { numberCheck, toNumber } from "../../js/inputs.js";
import { countOnce } from "../../js/presses.js";
import { lightRow } from "../../js/rolls.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { activeSituations, NO_SITUATIONS, situationSwitches } from "./situations.js";

/** @typedef {import("../../js/engine.js").Answer} Answer */

const AFRESH = { spent: "", hp: "", round: "1", drawn: "", guard: "" };
const PLAIN_ATTACKS = Array.from({ length: 6 }, (_, index) => ({ name: `Attack ${index + 1}` }));
const ACTIONS = ["defend", "move", "reroll"];
const MOST_PIPS = 24;
const DESCRIBES_FOE = /^(creature|threat|full|armor|defense|when\d+)$/;

class Threat extends Calculator {
  /** @type {Record<string, string>} */
  defaults = { threat: "4", full: "30", armor: "2", round: "1" };
  /** @type {Record<string, string>} */
  pickable = { kind: "Monster" };
  /** @type {Answer | null} */
  last = null;
  /** @type {WeakMap<Answer, HTMLElement>} Each attack has its own damage button, so that the roll beside it goes too. */
  #dice = new WeakMap();
  /** @type {Answer | null} The answer whose row is lit in the stat block. */
  #lit = null;

  /** @returns {any} The picked foe, or the one that the inputs describe. */
  get foe() {
    const [threat, hp, armor, defense] = ["threat", "full", "armor", "defense"].map((name) => this.number(name));
    return this.sheet ?? { threat, hp, armor, defense, attacks: PLAIN_ATTACKS, immunities: [], vulnerabilities: [] };
  }

  get hp() {
    return this.number("hp") ?? this.foe.hp;
  }

  get poolRequest() {
    return {
      op: "opposition.threat_pool",
      threat: this.foe.threat,
      situations: activeSituations(this),
      spent: this.number("spent"),
    };
  }

  questions() {
    return { pool: this.foe.attacks ? this.poolRequest : null, basics: { op: "opposition.basics" } };
  }

  otherChecks() {
    return [
      numberCheck("hp", "HP", 0),
      numberCheck("round", "Round", 1),
      numberCheck("spent", "Threat spent", 0),
      numberCheck("guard", "Threat on Defense", 0),
    ];
  }

  /** @param {string[]} names */
  outdate(names) {
    if (names.some((name) => DESCRIBES_FOE.test(name))) this.last = null;
  }

  draw() {
    super.draw();
    if (this.last === this.#lit) return;
    this.#lit = this.last;
    const block = [...document.querySelectorAll(".block")].find(
      (each) => each.getAttribute("data-route") === this.sheet?.route,
    );
    lightRow(block ?? null, this.last?.row);
  }

  /** @returns {string | undefined} */
  get health() {
    return this.foe.hp === undefined ? undefined : `${this.hp} of ${this.foe.hp}`;
  }

  undo() {
    this.last = null;
    return super.undo();
  }

  /**
   * Does something that costs Threat, and takes that from the round's pool.
   * @param {(left: number) => Promise<Answer>} action
   * @param {Record<string, string>} [changes] What else follows from it.
   */
  async spend(action, changes = {}) {
    const pool = await ask(this.poolRequest);
    this.last = pool.ok ? await action(pool.threat) : pool;
    if (!this.last.ok) return;
    const { spent } = await ask({ ...this.poolRequest, left: this.last.threat });
    await this.step({ spent: String(spent || ""), ...changes });
  }

  /** @param {string} action */
  basicAction(action) {
    /* Threat that is spent on Defense counts against the next hit. */
    const guard = action === "defend" ? { guard: String((Number(this.inputs.guard) || 0) + 1) } : undefined;
    return this.spend((threat) => ask({ op: "opposition.spend_threat", threat, action }), guard);
  }

  /** @param {number} [choice] */
  async attack(choice) {
    const request = { op: "opposition.monster_attack", attacks: this.foe.attacks };
    await this.spend((threat) =>
      choice ? ask({ ...request, threat, choice }) : this.roll("Attack table", { ...request, threat }),
    );
  }

  /** @param {Event} event */
  submitHit(event) {
    const { amount, type = "" } = this.inputs;
    event.preventDefault();
    if (!amount) return;
    countOnce();
    /* The form is cleared at once, so that the next hit can be typed and cannot inherit this one's type. */
    this.set({ amount: "", type: "" });
    this.enqueue(() => this.hit(amount, type));
  }

  /**
   * @param {string} amount
   * @param {string} type
   */
  async hit(amount, type) {
    const { armor, defense, immunities, vulnerabilities } = this.foe;
    const blow = {
      amount: toNumber(amount),
      damage_type: type || undefined,
      threat_spent: this.number("guard"),
    };
    this.last = await ask({
      op: "opposition.damage",
      hp: this.hp,
      armor,
      defense,
      immunities,
      vulnerabilities,
      ...blow,
    });
    if (this.last.ok) await this.step({ hp: String(this.last.hp), guard: "" });
    else if (!this.inputs.amount) await this.set({ amount, type });
  }

  /** @param {Record<string, string>} changes */
  restart(changes) {
    this.last = null;
    return this.step(changes);
  }

  template() {
    if (this.isLoading) return html`<p class="waiting">Loading…</p>`;
    const { attacks } = this.foe;
    const picker = this.options.length > 0 || !this.sheet;
    const nextRound = () => this.restart({ spent: "", guard: "", round: String((Number(this.inputs.round) || 1) + 1) });
    return html`<div class="panel">
      ${picker ? html`<div class="fields">${creatureField(this, "Monster", "My own numbers", { ...AFRESH, ...NO_SITUATIONS, type: "" })}${this.sheet ? nothing : this.ownNumbers()}</div>` : nothing}
      ${attacks ? whenAnswered(this.answers.pool, (pool) => this.status(pool)) : strip([["HP", this.health]])}
      ${this.hp === 0 ? html`<p class="reminder">Defeated.</p>` : nothing}
      ${attacks && this.hp !== 0 ? this.threatControls() : nothing}
      ${this.inputs.guard ? html`<p class="reminder">Defense counts against the next hit (× ${this.inputs.guard}).</p>` : nothing}
      ${this.damageForm()}
      <div class="widget" role="status">${this.outcome()}</div>
      ${this.sheet?.limit ? html`<div class="fields">${numberField(this, "drawn", `Drawn, of a limit of ${this.sheet.limit}`, { min: 0, hint: "0" })}</div>` : nothing}
      <div class="actions">
        ${attacks ? html`<button type="button" @click=${this.once(nextRound)}>Next round</button>` : nothing}
        ${undoButton(this)}
        <button type="button" @click=${this.once(() => this.restart(AFRESH))}>Reset</button>
      </div>
      ${this.log}
    </div>`;
  }

  ownNumbers() {
    return html`${numberField(this, "threat", "Threat", { min: 1 })}${numberField(this, "full", "Full HP", { min: 1, resets: { hp: "" } })}
      ${numberField(this, "armor", "Armor", { min: 0 })}${numberField(this, "defense", "Defense", { min: 0, hint: "Armor" })}`;
  }

  /** @param {Answer} pool */
  status(pool) {
    return html`${strip([
      ["Round", this.inputs.round],
      ["Threat", `${pool.threat} of ${pool.pool}`],
      ["HP", this.health],
    ])}
    <ul class="pips" aria-hidden="true">
      ${Array.from({ length: Math.min(pool.pool, MOST_PIPS) }, (_, index) => html`<li class=${index < pool.threat ? "" : "spent"}></li>`)}
    </ul>`;
  }

  threatControls() {
    const switches = situationSwitches(this, "extra_threat");
    const { basics } = this.answers;
    return html`${switches.length ? html`<div class="actions">${switches}</div>` : nothing}
      <form class="fields" novalidate @submit=${this.once(() => this.attack())}>
        ${facesField(this, "3")}<button class="primary">Roll an attack</button>
      </form>
      <div class="attack-choices" role="group" aria-label="Choose an attack">
        ${this.foe.attacks.map(
          (/** @type {any} */ { name, cost }, /** @type {number} */ index) =>
            html`<button type="button" @click=${this.once(() => this.attack(index + 1))}>${name} ${cost ? html`<small>${cost}</small>` : nothing}</button>`,
        )}
      </div>
      ${basics?.ok ? this.basicActions(basics) : nothing}`;
  }

  /** @param {Answer} basics */
  basicActions(basics) {
    return html`<div class="actions" role="group" aria-label="For ${basics.action_cost} Threat">
      <small>For ${basics.action_cost}:</small>
      ${ACTIONS.map((action) => html`<button type="button" @click=${this.once(() => this.basicAction(action))}>${basics[action]}</button>`)}
    </div>`;
  }

  damageForm() {
    const { immunities, vulnerabilities } = this.foe;
    /** @type {[string, string][]} */
    const types = [...immunities, ...vulnerabilities].map((type) => [type, capitalised(type)]);
    return html`<form class="fields" novalidate @submit=${(/** @type {Event} */ event) => this.submitHit(event)}>
      ${numberField(this, "amount", "Damage", { min: 0 })}
      ${types.length ? selectField(this, "type", "Type", [["", "Other"], ...types], { size: "" }) : nothing}
      <button class="primary">Apply</button>
    </form>`;
  }

  outcome() {
    const { last } = this;
    if (!last?.affordable) return working(last);
    const expression = this.foe.attacks[last.row - 1].damage_dice;
    if (expression && !this.#dice.has(last)) {
      const request = JSON.stringify({ op: "dice.roll", expression });
      this.#dice.set(last, make("button", { type: "button", class: "die", "data-roll": request }, last.damage));
    }
    return html`<p data-name=${last.name}><b>${last.name}.</b>
        ${this.#dice.get(last) ?? nothing} ${last.text}</p>
      ${working(last)}`;
  }
}

customElements.define("opposition-threat", Threat);
