/** @file Answers every `<button data-roll>`: beside the button, on its table's row, and in the log. */

import { make, makeButton } from "./dom.js";
import { askRoll } from "./engine.js";
import { dock, notify } from "./notices.js";
import { targetOf } from "./site.js";

const MOST_RESULTS = 100;

const results = make("div", { role: "log", "aria-label": "Rolls", tabindex: "0" });
const expand = makeButton("Show earlier rolls", toggleHistory, "↑");
const otherWays = make("div", { class: "other-ways", role: "group", "aria-label": "Roll it another way" });
const close = makeButton("Hide the rolls", hide, "×");
const panel = make("div", { class: "log", hidden: "" }, results, expand, close, otherWays);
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
  const { ask, others = {}, ...request } = JSON.parse(button.dataset.roll ?? "");
  const label = [...new Set([labelOf(button), ...(ask ? [button.textContent] : [])])].join(": ");
  /** @type {(name: string, typed?: object) => Promise<unknown>} The name is that of one of the others, or empty. */
  const rollAs = (name, typed) => {
    const change = others[name];
    const inputs = request.inputs && { inputs: { ...request.inputs, ...change?.inputs, ...typed } };
    const again = Object.keys(ask ? {} : others).map((each) => {
      const other = make("button", { type: "button" }, each);
      other.addEventListener("click", () => rollAs(each));
      return other;
    });
    return send(button, engine, { ...request, ...change, ...inputs }, name ? `${label} (${name})` : label, again);
  };
  if (!ask) return rollAs("");
  /* A second press while the question loads would close it as it opens. */
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const question = await import("./roll-question.js").finally(() => button.removeAttribute("aria-busy"));
  question.toggleQuestion(button, ask, Object.keys(others), rollAs);
}

/**
 * @param {HTMLElement} button
 * @param {Engine} engine
 * @param {Record<string, unknown>} request
 * @param {string} label
 * @param {HTMLElement[]} again Buttons for the other ways to roll it.
 */
async function send(button, engine, request, label, again) {
  button.setAttribute("aria-busy", "true");
  const answer = await engine(request);
  button.removeAttribute("aria-busy");
  if (!answer.ok) return notify("roll", answer.error ?? "That cannot be rolled.");
  if (button.matches("[data-table]")) (await import("./tables.js")).showResult(button, answer);
  else showInPlace(button, answer);
  panel.hidden = false;
  results.append(resultElement(label, answer));
  const focused = [...otherWays.children].indexOf(/** @type {Element} */ (document.activeElement));
  otherWays.replaceChildren(...again);
  again[focused]?.focus();
  if (results.childElementCount > MOST_RESULTS) results.firstElementChild?.remove();
  results.scrollTop = results.scrollHeight;
}

document.addEventListener("click", (event) => {
  const button = targetOf(event, "button[data-roll]");
  if (button?.dataset.roll) roll(button, askRoll);
});
