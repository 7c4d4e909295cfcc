/** @file Answers every `<button data-roll>`: beside the button, on its table's row, and in the log. */

import { make, makeButton } from "./dom.js";
import { askRoll } from "./engine.js";
import { dock, notify } from "./notices.js";
import { targetOf } from "./site.js";

const MOST_RESULTS = 100;

const results = make("div", { role: "log", "aria-label": "Rolls", tabindex: "0" });
const expand = makeButton("Show earlier rolls", toggleHistory, "↑");
const panel = make("div", { class: "log", hidden: "" }, results, expand, makeButton("Hide the rolls", hide, "×"));
expand.setAttribute("aria-expanded", "false");
dock.append(panel);

function toggleHistory() {
  const open = panel.classList.toggle("open");
  expand.setAttribute("aria-expanded", String(open));
  expand.textContent = open ? "↓" : "↑";
  results.scrollTop = results.scrollHeight;
}

function hide() {
  panel.hidden = true;
}

/** @param {number} total */
export const typeset = (total) => String(total).replace("-", "−");

/**
 * One line of a log.
 * @param {string} label What was rolled.
 * @param {import("./engine.js").Answer} answer
 */
export function resultElement(label, answer) {
  const outcome = answer.outcome ? [make("b", {}, answer.outcome), " · "] : [];
  const steps = make("small", {}, (answer.steps ?? [`Dice: ${answer.dice?.map(typeset).join(", ")}`]).join(". "));
  answer.working?.then((/** @type {typeof answer} */ whole) => {
    steps.textContent = whole.steps?.join(". ") ?? steps.textContent;
    results.scrollTop = results.scrollHeight;
  });
  return make(
    "div",
    { class: "result", "data-total": String(answer.total) },
    make("b", {}, typeset(answer.total)),
    " ",
    make("span", {}, ...outcome, label),
    " ",
    steps,
  );
}

/** @param {HTMLElement} button */
function labelOf(button) {
  const names = [];
  for (let at = button.closest("[data-name]"); at; at = at.parentElement?.closest("[data-name]") ?? null) {
    names.unshift(at.getAttribute("data-name"));
  }
  return names.join(": ") || (button.textContent ?? "");
}

/**
 * Lights one row of a table, or none.
 * @param {Element | null} table
 * @param {number | string | null | undefined} row
 */
export function lightRow(table, row) {
  for (const each of table?.querySelectorAll("[data-row]") ?? []) {
    if (each.getAttribute("data-row") === String(row)) each.setAttribute("aria-current", "true");
    else each.removeAttribute("aria-current");
  }
}

/**
 * @param {HTMLElement} button
 * @param {import("./engine.js").Answer} answer
 */
function showInPlace(button, answer) {
  const cramped = button.closest(".scores");
  const earlier = cramped ? cramped.querySelector(".rolled") : button.nextElementSibling;
  if (earlier?.matches(".rolled")) earlier.remove();
  const saidByLitRow = answer.row && !cramped && !answer.critical;
  const outcome = saidByLitRow ? "" : answer.outcome;
  /* The log is what a screen reader hears. */
  const badge = make(
    "span",
    { class: "rolled", "aria-hidden": "true" },
    [typeset(answer.total), outcome].filter(Boolean).join(" · "),
  );
  if (cramped) button.append(badge);
  else button.after(badge);
  if (answer.row) lightRow(button.closest("[data-rolls]"), answer.row);
}

/** @typedef {(request: Record<string, unknown>) => Promise<import("./engine.js").Answer>} Engine */

/**
 * @param {HTMLElement} button
 * @param {Engine} engine
 */
export async function roll(button, engine) {
  const { ask, ...request } = JSON.parse(button.dataset.roll ?? "");
  if (!ask) return send(button, engine, request, labelOf(button));
  const label = [...new Set([labelOf(button), button.textContent])].join(": ");
  const { toggleQuestion } = await import("./roll-question.js");
  toggleQuestion(button, ask, (typed) =>
    send(button, engine, { ...request, inputs: { ...request.inputs, ...typed } }, label),
  );
}

/**
 * @param {HTMLElement} button
 * @param {Engine} engine
 * @param {Record<string, unknown>} request
 * @param {string} label
 */
async function send(button, engine, request, label) {
  button.setAttribute("aria-busy", "true");
  const answer = await engine(request);
  button.removeAttribute("aria-busy");
  if (!answer.ok) return notify("roll", answer.error ?? "That cannot be rolled.");
  if (button.matches("[data-table]")) (await import("./tables.js")).showResult(button, answer);
  else showInPlace(button, answer);
  panel.hidden = false;
  results.append(resultElement(label, answer));
  if (results.childElementCount > MOST_RESULTS) results.firstElementChild?.remove();
  results.scrollTop = results.scrollHeight;
}

document.addEventListener("click", (event) => {
  const button = targetOf(event, "button[data-roll]");
  if (button?.dataset.roll) roll(button, askRoll);
});
