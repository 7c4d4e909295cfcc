/** @file The squad calculator's attacks: one roll over several targets, and joint free strikes. */

import { refusal, working } from "../../js/answers.js";
import { ask } from "../../js/engine.js";
import { capitalised, facesField, numberField, selectField } from "../../js/fields.js";
import { lightRow } from "../../js/rolls.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { abilityFields, abilityOf, edgeFields, edgesOf, scoresOf, testedBy } from "./shared.js";

/** @typedef {import("./squad.js").Squad} Squad */

/**
 * The prefix of each target's inputs.
 * @param {Squad} squad
 */
function targetsOf(squad) {
  const length = Math.min(Math.max(Number(squad.inputs.targets) || 1, 1), squad.mostTargets);
  return Array.from({ length }, (_, index) => `t${index + 1}-`);
}

/** @param {Squad} squad */
async function attack(squad) {
  const ability = abilityOf(squad);
  const { name, place, distance, ...roll } = ability;
  const targets = targetsOf(squad).map((prefix) => ({
    attackers: squad.number(`${prefix}minions`),
    ...edgesOf(squad, prefix),
    scores: scoresOf(squad, ability, prefix),
  }));
  squad.attacked = await squad.roll(name, { op: "draw-steel.squad_roll", ...roll, ...squad.strikers, targets });
  for (const block of squad.blocks) lightRow(block.querySelector(`[data-place="${place}"]`), squad.attacked.row);
}

/** @param {any} result What the attack did to one target. */
const outcome = (result) =>
  html`<li data-target><p class="verdict"><b>${result.damage}</b> ${result.damage_type ?? ""} damage to ${result.name}</p>
    <p>${result.outcome}: ${result.text}</p>
    ${result.potencies.map(
      (/** @type {any} */ { label, applies }) =>
        html`<p>${label}: <b>${applies === null ? "no score given" : applies ? "lands" : "resisted"}</b></p>`,
    )}</li>`;

/** @param {Squad} squad */
export function attackForm(squad) {
  const ability = abilityOf(squad);
  if (!ability) return nothing;
  const targets = targetsOf(squad);
  const resize = (/** @type {number} */ count) => () => squad.set({ targets: String(count) });
  return html`<div><form class="widget" novalidate @submit=${squad.act(() => attack(squad))}>
      ${squad.sheet?.abilities.length === 1 ? nothing : html`<div class="fields">${abilityFields(squad)}</div>`}
      ${targets.map(
        (prefix, index) => html`<fieldset class="target"><legend>Target ${index + 1}</legend><div class="fields">
          ${numberField(squad, `${prefix}minions`, "Minions", { min: 1, hint: "1" })}${edgeFields(squad, prefix)}
          ${testedBy(ability).map((name) => numberField(squad, prefix + name, capitalised(name)))}
        </div></fieldset>`,
      )}
      <div class="actions">
        <button type="button" ?disabled=${targets.length === squad.mostTargets} @click=${resize(targets.length + 1)}>Add a target</button>
        <button type="button" ?disabled=${targets.length === 1} @click=${resize(targets.length - 1)}>Remove the last</button>
      </div>
      <div class="fields">${facesField(squad, "4 7")}<button class="primary">Roll the attack</button></div>
      ${refusal(squad.attacked)}
      ${squad.attacked?.ok ? html`<ul class="outcomes">${squad.attacked.targets.map(outcome)}</ul>` : nothing}
      ${squad.log}
    </form></div>`;
}

/** @param {Squad} squad */
export function freeStrikeForm(squad) {
  /** @type {string[]} Where the signature ability has several, the Director picks. An empty one is untyped. */
  const types = squad.sheet?.free_strike_types ?? [];
  /** @type {[string, string][]} */
  const choices = types.map((type, index) => [index ? type || "untyped" : "", capitalised(type || "untyped")]);
  async function strike() {
    const picked = choices.findIndex(([value]) => value === squad.inputs["strike-type"]);
    const damage_type = types[Math.max(picked, 0)] || squad.sheet?.free_strike_type;
    squad.struck = await ask({
      op: "draw-steel.free_strikes",
      ...squad.strikers,
      attackers: squad.number("strikers"),
      damage_type,
    });
  }
  const { struck } = squad;
  return html`<div><form class="fields" novalidate @submit=${squad.act(strike)}>
        ${numberField(squad, "strikers", "Minions striking", { min: 1 })}
        ${types.length ? selectField(squad, "strike-type", "Damage type", choices) : nothing}<button class="primary">Strike</button>
      </form>
      <div role="status" class="widget">
        ${struck?.ok ? html`<p class="verdict"><b>${struck.damage}</b> ${struck.damage_type ?? ""} damage, as one strike</p>` : nothing}
        ${working(struck)}
      </div>
    </div>`;
}
