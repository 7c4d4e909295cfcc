/** @file What every calculator shares: inputs that live in the URL, and asking the engine as they change. */

import { html, nothing, render } from "../vendor/lit-html.js";
import { make } from "./dom.js";
import { ask } from "./engine.js";
import { loadSheet } from "./entries.js";
import { showNumbers } from "./fields.js";
import { checkInputs, checksOf, isOn, toNumber, unreadNumbers } from "./inputs.js";
import { countOnce } from "./presses.js";
import { restorePlace } from "./reading-place.js";
import { resultElement } from "./rolls.js";
import { ownIdOf, reasonOf } from "./site.js";

/** @typedef {import("./engine.js").Answer} Answer */
/** @typedef {Record<string, string>} Inputs */

const MOST_UNDOS = 200;
const MOST_RESULTS = 50;

export class Calculator extends HTMLElement {
  /** @type {Inputs} Inputs at these values are left out of the URL. */
  defaults = {};
  /** @type {Inputs} */
  inputs = {};
  /** @type {Record<string, Answer | undefined>} The answers to `questions()`, once they have come. */
  answers = {};
  /** @type {any} The sheet of the entry that the `creature` input names. */
  sheet = null;
  /** @type {Record<string, string> | null} The facets of those of its game's entries that can be picked as `creature`. */
  pickable = null;
  /** @type {[string, string][]} */
  options = [];
  trouble = "";
  /** The widget's rolls, newest first. */
  log = make("div", { role: "log", class: "history", "aria-label": "Rolls", tabindex: "0", hidden: "" });
  /** @type {Answer | null} The last roll, until an input changes. */
  rolled = null;
  /** @type {Inputs[]} */
  undos = [];
  #turn = 0;
  #queue = Promise.resolve();
  #started = false;
  /** @type {Set<string>} The inputs whose starting values have been checked. */
  #checked = new Set();
  /** @type {string[]} Starting values that could not be used. They are shown until an input changes. */
  #faults = [];
  /** @type {Set<EventTarget | null>} The buttons and forms whose step is under way. */
  #pressed = new Set();
  /** @type {Set<string>} The fields that were changed while an action waited for the engine. */
  #edited = new Set();

  get #key() {
    return `${this.localName}:${[...document.querySelectorAll(this.localName)].indexOf(this)}`;
  }

  /** Whether there is nothing to show yet. A picker stays while its choice loads, or it would lose the focus. */
  get isLoading() {
    return Boolean(this.inputs.creature) && !this.sheet && !this.trouble && !this.options.length;
  }

  get onOwnPage() {
    return "inUrl" in this.dataset;
  }

  connectedCallback() {
    if (this.#started) return;
    this.#started = true;
    this.inputs = { ...this.defaults, ...JSON.parse(this.dataset.inputs ?? "{}"), ...this.keptInputs() };
    this.addEventListener("input", (event) => this.#edited.add(/** @type {HTMLInputElement} */ (event.target).name));
    this.addEventListener("focusout", ({ target }) => {
      if (target instanceof HTMLInputElement && target.validity.badInput) this.draw();
    });
    /* A link within the page starts a new entry in the history, and Back returns to an older one. */
    addEventListener("popstate", () => this.isConnected && this.keepInputs());
    this.replaceChildren();
    this.refresh();
    if (this.pickable && (this.onOwnPage || !this.inputs.creature)) this.#loadOptions(this.pickable);
  }

  /** @returns {Inputs | undefined} */
  keptInputs() {
    return this.onOwnPage ? Object.fromEntries(new URLSearchParams(location.search)) : history.state?.[this.#key];
  }

  /** Within another page, the inputs are kept for Back and reload without changing its address. */
  keepInputs() {
    if (!this.onOwnPage) return history.replaceState({ ...history.state, [this.#key]: this.inputs }, "");
    const url = new URL(location.href);
    const kept = Object.entries(this.inputs).filter(([name, value]) => value !== (this.defaults[name] ?? ""));
    url.search = String(new URLSearchParams(kept));
    history.replaceState(history.state, "", url);
  }

  /** @returns {Record<string, Record<string, unknown> | null>} Requests whose answers follow the inputs. */
  questions() {
    return {};
  }

  /** @returns {import("./inputs.js").Check[]} For inputs that have no field to say what they take. */
  otherChecks() {
    return [];
  }

  /** @returns {unknown} */
  template() {
    return nothing;
  }

  /** @param {any} sheet */
  accepts(sheet) {
    return this.localName.startsWith(`${sheet.system}-`) && sheet.kind !== "encounter";
  }

  /** Drops what belongs to the creature that is being replaced. */
  forget() {
    this.undos = [];
    this.trouble = "";
  }

  /**
   * Drops the results that were worked out from inputs that have now changed.
   * @param {string[]} _names
   */
  outdate(_names) {
    this.rolled = null;
  }

  /** Called with fresh answers, for work outside the element. */
  answered() {}

  draw() {
    const refusals = [this.trouble, ...this.#faults, ...unreadNumbers(this)].filter(Boolean);
    render(html`${refusals.map((text) => html`<p class="refusal" role="alert">${text}</p>`)}${this.template()}`, this);
    showNumbers(this);
  }

  /** @param {Inputs} changes */
  set(changes) {
    if ("creature" in changes) this.forget();
    this.#faults = [];
    this.inputs = { ...this.inputs, ...changes };
    this.outdate(Object.keys(changes));
    this.keepInputs();
    return this.refresh();
  }

  async refresh() {
    const turn = ++this.#turn;
    this.setAttribute("aria-busy", "true");
    this.draw();
    restorePlace();
    if ((this.sheet?.route ?? "") !== (this.inputs.creature ?? "")) await this.#loadCreature(turn);
    if (turn !== this.#turn) return;
    this.#checkStartingValues();
    const asked = Object.entries(this.questions());
    const answers = await Promise.all(
      asked.map(([, request]) => (request ? ask(request, { quiet: true }) : undefined)),
    );
    if (turn !== this.#turn) return;
    this.answers = Object.fromEntries(asked.map(([name], index) => [name, answers[index]]));
    this.draw();
    this.answered();
    this.removeAttribute("aria-busy");
    restorePlace();
  }

  /**
   * Actions run one after another, so each sees what the last one did.
   * @param {() => Promise<unknown> | unknown} action
   */
  enqueue(action) {
    const run = async () => {
      this.#edited.clear();
      await action();
      if (this.#edited.size) this.outdate([...this.#edited]);
      this.draw();
    };
    this.#queue = this.#queue.then(run).catch(console.error);
    return this.#queue;
  }

  /**
   * A handler for a click or a submit that may be repeated quickly, such as a roll or an undo.
   * @param {() => Promise<unknown> | unknown} action
   */
  act(action) {
    return (/** @type {Event} */ event) => {
      event.preventDefault();
      /* Real dice are cleared once used, so a second press would roll at random on top of them. */
      if (event.type === "submit" && this.inputs.faces) this.once(action)(event);
      else this.enqueue(action);
    };
  }

  /**
   * A handler for a step, which a double press takes once, however slow the engine is.
   * @param {() => Promise<unknown> | unknown} action
   */
  once(action) {
    return (/** @type {Event} */ event) => {
      const control = event.currentTarget;
      event.preventDefault();
      countOnce();
      if (this.#pressed.has(control)) return;
      this.#pressed.add(control);
      this.enqueue(action).then(() => this.#pressed.delete(control));
    };
  }

  /**
   * Changes inputs in a way that `undo` takes back.
   * @param {Inputs} changes
   * @param {Inputs} [cleared] Inputs that were used up, and stay cleared.
   */
  step(changes, cleared = {}) {
    const before = Object.fromEntries(Object.keys(changes).map((name) => [name, this.inputs[name] ?? ""]));
    this.undos = [...this.undos.slice(-MOST_UNDOS), before];
    return this.set({ ...changes, ...cleared });
  }

  undo() {
    return this.set(this.undos.pop() ?? {});
  }

  /**
   * Rolls, with the faces of real dice if they were typed in, and adds the result to the log.
   * @param {string} label
   * @param {Record<string, unknown>} request
   * @param {string} [faces] The name of the input that holds them.
   */
  async roll(label, request, faces = "faces") {
    const typed = (this.inputs[faces] ?? "").split(/[\s,;+]+/).filter(Boolean);
    const answer = await ask({ ...request, dice: typed.length ? typed.map(toNumber) : undefined });
    if (answer.ok) {
      this.log.prepend(resultElement(label, answer));
      this.log.children[MOST_RESULTS]?.remove();
      this.log.hidden = false;
      this.log.scrollTop = 0;
      if (typed.length && this.inputs[faces]) this.set({ [faces]: "" });
    }
    return answer;
  }

  /** @param {string} name */
  number(name) {
    return toNumber(this.inputs[name]);
  }

  /** @param {string} name */
  isOn(name) {
    return isOn(this.inputs[name]);
  }

  /** Checks each input as its control first appears, which the creature or another input may bring about. */
  #checkStartingValues() {
    const checks = [...checksOf(this), ...this.otherChecks()].filter(({ name }) => !this.#checked.has(name));
    for (const { name } of checks) this.#checked.add(name);
    if (!checks.length) return;
    const { inputs, faults } = checkInputs(this.inputs, checks, this.defaults);
    this.inputs = inputs;
    this.#faults.push(...faults);
    this.draw();
    this.#checkStartingValues();
  }

  /** @param {number} turn */
  async #loadCreature(turn) {
    const route = this.inputs.creature;
    /** @type {any} */
    let sheet = null;
    let trouble = "";
    try {
      sheet = route ? await loadSheet(route) : null;
      if (sheet && !this.accepts(sheet)) throw new Error("This calculator is for another kind of creature.");
    } catch (error) {
      [sheet, trouble] = [null, `“${route}” could not be loaded. ${reasonOf(error)}`];
    }
    if (turn !== this.#turn) return;
    Object.assign(this, { sheet, trouble, answers: {} });
    this.draw();
  }

  /** @param {Record<string, string>} facets */
  async #loadOptions(facets) {
    const lister = await import("./entry-options.js").catch(() => null);
    lister?.watchOptions(this.localName, facets, (options) => {
      const hasChanged = this.options.length && ownIdOf(this.inputs.creature ?? "");
      this.options = options;
      if (!hasChanged) return this.draw();
      /* The picked creature is the reader's own, and may be the one that has changed. */
      this.sheet = null;
      this.refresh();
    });
  }
}
