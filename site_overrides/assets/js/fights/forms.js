/** @file Draws the fields that the engine describes, and reads them back as part of an action. */

import { html, nothing } from "../../vendor/lit-html.js";
import { labelOf } from "../inputs.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [type]
 * @property {any} [value]
 * @property {boolean} [required]
 * @property {number} [low]
 * @property {number} [high]
 * @property {[string, string][]} [choices]
 * @property {Field[]} [fields]
 * @property {string[]} [only]
 * @property {string} [hint]
 */
/** @typedef {[string, string, boolean]} Target An id, a name, and whether it is a hero's. */

/**
 * Keeps a number on the line of the word before it.
 * @param {string} name
 */
export const unbroken = (name) => name.replace(/ (?=\d+$)/, "\u00a0");

/**
 * @param {Field} field
 * @param {Target[]} [targets]
 * @returns {unknown}
 */
export function drawField(field, targets = []) {
  const { name, label, type = "number", value, low, high, hint = nothing } = field;
  if (type === "targets") return drawTargets(field, targets);
  if (type === "switch") {
    return html`<label class="switch"><input type="checkbox" name=${name} ?checked=${value}><span>${label}</span></label>`;
  }
  if (type === "choice") {
    return html`<label class="field medium">${label}<select name=${name} aria-label=${label}>${field.choices?.map(
      ([key, text]) => html`<option value=${key} ?selected=${key === value}>${text}</option>`,
    )}</select></label>`;
  }
  if (type === "prose") {
    return html`<label class="field whole">${label}<textarea name=${name} rows="2" .defaultValue=${value ?? ""}></textarea></label>`;
  }
  if (type === "number") {
    return html`<label class="field">${label}<input type="number" name=${name} value=${value ?? ""} min=${low ?? nothing}
      max=${high ?? nothing} placeholder=${hint} ?required=${field.required} inputmode=${low === undefined ? nothing : "numeric"}></label>`;
  }
  return html`<label class="field ${type === "faces" ? "medium" : "long"}">${label}<input type="text" name=${name}
    value=${value ?? ""} placeholder=${hint} autocomplete="off" ?data-faces=${type === "faces"}></label>`;
}

/** @param {Event} event A press on a target's name, which ticks it and sends the form. */
function useOn({ currentTarget }) {
  const { form, parentElement } = /** @type {HTMLButtonElement} */ (currentTarget);
  /** @type {HTMLInputElement} */ (parentElement?.querySelector("[data-chosen]")).checked = true;
  form?.requestSubmit();
}

/**
 * A target's own fields appear, by CSS, once it is ticked.
 * @param {Field} field
 * @param {Target[]} targets
 */
function drawTargets({ label, value, fields = [] }, targets) {
  const heroesFirst = value !== "foes";
  const rows = (/** @type {boolean} */ heroes) =>
    html`<div class="aims">${targets
      .filter((target) => target[2] === heroes)
      .map(
        ([id, name]) => html`<div class="aim" data-target=${id} role="group" aria-label=${name}>
          <label class="switch"><input type="checkbox" data-chosen aria-label=${name}></label><button type="button" class="quiet" @click=${useOn}>${unbroken(name)}</button>
          ${fields.length ? html`<div class="fields">${fields.filter(({ only }) => only?.includes(id) ?? true).map((each) => drawField(each))}</div>` : nothing}</div>`,
      )}</div>`;
  return html`<fieldset><legend>${label}: press a name, or tick for more choices</legend>${rows(heroesFirst)}
    <details><summary>${heroesFirst ? "Other creatures" : "Heroes"}</summary>${rows(!heroesFirst)}</details></fieldset>`;
}

/** @param {HTMLInputElement} input */
function read(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.validity.badInput) throw new Error(`${labelOf(input)} must be a whole number.`);
  /* A number that takes effect as it changes has no blank, so clearing it changes nothing. */
  if (!input.value && input.type === "number" && input.closest(".live") && input.defaultValue)
    return Number(input.defaultValue);
  if (!input.value.trim()) return undefined;
  if (input.type === "number") return Number(input.value);
  if (!("faces" in input.dataset)) return input.value;
  const faces = input.value.trim().split(/[\s,+]+/);
  if (faces.some((face) => !/^\d{1,5}$/.test(face))) throw new Error("Write the dice's faces as numbers, such as 6 5.");
  return faces.map(Number);
}

/**
 * @param {Element} scope A form, or one of its targets.
 * @returns {Record<string, any>}
 */
export function readFields(scope) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (scope.querySelectorAll("[name]"))) {
    const value = input.closest("[data-target], form") === scope ? read(input) : undefined;
    const [outer, inner] = input.name.split(".");
    if (value !== undefined) values[outer] = inner ? { ...values[outer], [inner]: value } : value;
  }
  const targets = [...scope.querySelectorAll("[data-target]")]
    .filter((target) => !target.querySelector("[data-chosen]:not(:checked)"))
    .map((target) => ({ id: target.getAttribute("data-target"), ...readFields(target) }));
  return targets.length ? { ...values, targets } : values;
}

/**
 * Notes what is in some forms, since a draw may make their fields anew.
 * @param {() => Iterable<Element>} find Their fields.
 * @returns {() => void} Puts it back, with the focus.
 */
export function noteFields(find) {
  const fields = () => /** @type {HTMLInputElement[]} */ ([...find()]);
  const keyOf = (/** @type {HTMLInputElement} */ field) =>
    `${field.closest("[data-target]")?.getAttribute("data-target")} ${field.name}`;
  const earlier = new Map(
    fields().map((field) => [
      keyOf(field),
      { value: field.value, checked: field.checked, hasFocus: field === document.activeElement },
    ]),
  );
  return () => {
    for (const field of fields()) {
      const was = earlier.get(keyOf(field));
      if (!was) continue;
      if (field.value !== was.value) field.value = was.value;
      field.checked = was.checked;
      if (was.hasFocus) field.focus();
    }
  };
}

/**
 * Puts fields back to what was last drawn, which a browser stops doing once they have been touched.
 * @param {Element} within
 * @param {EventTarget | null} [sent] The field whose change was just answered. Any other may be being typed in.
 */
export function resetFields(within, sent) {
  for (const input of within.querySelectorAll(".live input, .live textarea")) {
    const field = /** @type {HTMLInputElement} */ (input);
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field === sent || field !== document.activeElement) field.value = field.defaultValue;
  }
  for (const select of /** @type {NodeListOf<HTMLSelectElement>} */ (within.querySelectorAll(".live select"))) {
    select.selectedIndex = Math.max(
      [...select.options].findIndex((option) => option.defaultSelected),
      0,
    );
  }
}
