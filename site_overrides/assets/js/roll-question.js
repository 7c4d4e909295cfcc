/** @file Asks, beside a roll's button, for what only the reader knows, such as their bonus for a save. */

import { make } from "./dom.js";
import { expectRequests } from "./engine.js";

/** @typedef {{name: string, label: string, type: string, start: string, min?: number, max?: number}} Asked */

/** @type {{button: HTMLElement, form: HTMLFormElement} | null} */
let shown = null;

function close() {
  shown?.form.remove();
  shown?.button.setAttribute("aria-expanded", "false");
  shown = null;
}

/** @param {Asked} asked */
function fieldFor({ name, label, type, start, min, max }) {
  const field = make("input", { name, type: type === "number" ? type : "text", required: "", autocomplete: "off" });
  if (min !== undefined) field.min = String(min);
  if (max !== undefined) field.max = String(max);
  /* A 0 that nobody typed is the mistake that asking prevents. */
  field.value = start === "0" ? "" : start;
  return make("label", {}, label, field);
}

/**
 * Opens the question, or closes it if it is open. It stays open after a roll, for the next hero.
 * @param {HTMLElement} button
 * @param {Asked[]} asked
 * @param {string[]} others The names of the other ways to roll it.
 * @param {(other: string, inputs: Record<string, number | string>) => void} answered
 */
export function toggleQuestion(button, asked, others, answered) {
  const wasOpen = shown?.button === button;
  close();
  if (wasOpen) return;
  const buttons = ["", ...others].map((value) => make("button", { value }, value || "Roll"));
  const form = make("form", { class: "roll-question" }, ...asked.map(fieldFor), ...buttons);
  const fields = [...form.querySelectorAll("input")];
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const typed = fields.map(({ name, type, value }) => [name, type === "number" ? +value : value]);
    answered(event.submitter?.getAttribute("value") ?? "", Object.fromEntries(typed));
    if (form.contains(document.activeElement)) /** @type {HTMLInputElement} */ (document.activeElement).select?.();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
    button.focus();
  });
  const badge = button.nextElementSibling?.matches(".rolled") ? button.nextElementSibling : null;
  (button.closest(".scores, .strip") ?? badge ?? button).after(form);
  button.setAttribute("aria-expanded", "true");
  shown = { button, form };
  fields[0].focus();
  fields[0].select();
  expectRequests();
}
