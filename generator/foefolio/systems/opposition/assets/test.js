/** @file The test calculator: a character's TN against a foe, and an NPC's own TN. */

import { refusal, strip, whenAnswered, working } from "../../js/answers.js";
import { Calculator } from "../../js/calculator.js";
import { capitalised, creatureField, facesField, numberField, selectField, switchField } from "../../js/fields.js";
import { typeset } from "../../js/rolls.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { activeSituations, NO_SITUATIONS, situationSwitches } from "./situations.js";

/** @typedef {import("../../js/engine.js").Answer} Answer */

/** @type {[string, string][]} */
const ATTRIBUTES = ["grit", "quick", "wits"].map((name) => [name, capitalised(name)]);

/** @param {Answer} answer */
const verdict = (answer) =>
  html`${strip([
    ["TN", typeset(answer.tn)],
    ["Chance", answer.percent],
  ])}${working(answer)}`;

class Test extends Calculator {
  /** @type {Record<string, string>} */
  defaults = {
    score: "12",
    skill: "0",
    attribute: "grit",
    difficulty: "0",
    "npc-difficulty": "0",
    "npc-skill": "0",
    "npc-attribute": "quick",
  };
  /** @type {Record<string, string>} */
  pickable = {};

  get request() {
    return {
      score: this.number("score") ?? "",
      skill: this.number("skill"),
      attribute: this.inputs.attribute,
      difficulty: this.sheet?.difficulty ?? this.number("difficulty"),
      attributes: this.sheet?.attributes,
      situations: activeSituations(this),
      ...Object.fromEntries(["advantage", "disadvantage", "gambit"].map((name) => [name, this.isOn(name)])),
      gambit_waived: this.isOn("waived"),
    };
  }

  questions() {
    const attribute = this.inputs["npc-attribute"];
    const npc = {
      difficulty: this.number("npc-difficulty"),
      attribute,
      attributes: this.inputs["npc-own"] ? { [attribute]: this.number("npc-own") } : undefined,
    };
    return {
      basics: { op: "opposition.basics" },
      odds: { op: "opposition.test_odds", ...this.request },
      npc: this.onOwnPage ? { op: "opposition.ability_tn", ...npc, skill: this.number("npc-skill") } : null,
    };
  }

  async throw() {
    const label = `${capitalised(this.inputs.attribute)} test${this.sheet ? ` against ${this.sheet.name}` : ""}`;
    this.rolled = await this.roll(label, { op: "opposition.test", ...this.request });
  }

  template() {
    return html`<form class="panel" aria-label="A character's test" novalidate @submit=${this.act(() => this.throw())}>
      <div class="fields">
        ${selectField(this, "attribute", "Attribute", ATTRIBUTES, { size: "" })}${numberField(this, "score", "Score")}${numberField(this, "skill", "Skill")}
      </div>
      <div class="fields">
        ${creatureField(this, "Foe", "Just a difficulty", NO_SITUATIONS)}
        ${this.sheet ? nothing : numberField(this, "difficulty", "Difficulty")}
        ${this.sheet && !this.options.length ? html`<span>Against <b>${this.sheet.name}</b></span>` : nothing}
      </div>
      <div class="actions">
        ${situationSwitches(this, "difficulty")}${switchField(this, "advantage", "Advantage")}
        ${switchField(this, "disadvantage", "Disadvantage")}${switchField(this, "gambit", "Gambit")}
        ${this.isOn("gambit") ? switchField(this, "waived", "The weapon waives it") : nothing}
      </div>
      ${whenAnswered(this.answers.odds, verdict)}
      <div class="fields">${facesField(this, this.answers.odds?.dice_needed > 1 ? "4 14" : "13")}<button class="primary">Roll</button></div>
      ${refusal(this.rolled)}${this.log}
    </form>
    ${this.onOwnPage ? this.npcPanel() : nothing}`;
  }

  npcPanel() {
    const most = this.answers.basics?.most_skill;
    return html`<section class="panel" aria-label="An NPC's own TN">
      <h2 class="label">An NPC's own TN</h2>
      <div class="fields">
        ${numberField(this, "npc-difficulty", "General difficulty", { size: "medium" })}
        ${selectField(this, "npc-attribute", "Ability's attribute", ATTRIBUTES)}
        ${numberField(this, "npc-own", "Attribute's difficulty", { hint: "not listed", size: "medium" })}
        ${numberField(this, "npc-skill", "NPC's skill", { min: most && -most, max: most, size: "medium" })}
      </div>
      ${whenAnswered(this.answers.npc, verdict)}
    </section>`;
  }
}

customElements.define("opposition-test", Test);
