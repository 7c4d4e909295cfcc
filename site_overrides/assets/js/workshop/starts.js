/** @file The ways to start: from nothing, from a game's formulas, or from one of the site's entries. */

import { html, nothing } from "../../vendor/lit-html.js";
import { loadBestiary } from "../entries.js";
import { capitalised, typedIn } from "../fields.js";
import { fold, ownIdOf, pageUrl, reasonOf, targetOf, WORKSHOP } from "../site.js";
import { fromNothing } from "./first-looks.js";
import { labelOf, withCode } from "./wording.js";

/** @typedef {{id: string, label: string, inputs: Record<string, any>}} Kind */
/** @typedef {{id: string, name: string, is_used: boolean, kinds: Kind[]}} Game */

const MOST_FOUND = 6;

/** @param {Event} event From the start form, or from one of its controls. */
const formOf = (event) => /** @type {HTMLFormElement} */ (targetOf(event, "form"));
/** @param {HTMLFormElement} form */
const writtenIn = (form) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

export class Starts {
  #game = "";
  #kind = "";
  #fault = "";
  #isWaiting = false;
  #sought = "";
  #missed = "";
  /** @type {import("../entries.js").Bestiary | null} */
  #bestiary = null;
  /** @type {Promise<void> | null} */
  #games = null;

  /** @param {import("./page.js").Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  /** The page names only the games that the site uses. The compiler knows the others. */
  loadGames() {
    const { compiler, settings } = this.workshop;
    this.#games ??= compiler.ask("games", { known: settings.games.map(({ id }) => id) }).then(
      (others) => {
        settings.games.push(...others);
      },
      () => {},
    );
    return this.#games;
  }

  /**
   * @param {Game} game
   * @param {Kind} kind
   * @param {boolean} blank
   * @param {Event} event
   */
  async #start(game, kind, blank, event) {
    event.preventDefault();
    if (this.#isWaiting) return;
    const [{ workshop }, written] = [this, writtenIn(formOf(event))];
    [this.#fault, this.#isWaiting] = ["", true];
    workshop.draw();
    try {
      const start = { game: game.id, kind: kind.id, written, blank };
      const early = !workshop.compiler.build && (await fromNothing(start).catch(() => null));
      const made = early || (await workshop.compiler.ask("start", start));
      workshop.opening(async () => workshop.session(made, "fresh"), true).then(() => workshop.bench?.session.keep());
    } catch (error) {
      this.#fault = reasonOf(error);
    }
    this.#isWaiting = false;
    workshop.draw();
  }

  /**
   * @param {string} name
   * @param {any} schema
   */
  #input(name, schema) {
    const option = (/** @type {string} */ value) => html`<option value=${value}>${capitalised(value)}</option>`;
    return schema.enum
      ? html`<label class="field medium">${labelOf(name, schema)}<select name=${name}>
          <option value="">Usual</option>${schema.enum.map(option)}</select></label>`
      : html`<label class="field">${labelOf(name, schema)}<input name=${name} autocomplete="off"
          inputmode=${schema.minimum >= 0 ? "numeric" : "text"} placeholder=${schema.default}></label>`;
  }

  drawNew() {
    const { games } = this.workshop.settings;
    const game = games.find(({ id }) => id === this.#game) ?? games[0];
    if (!game)
      return html`<section class="panel"><h2>Make something new</h2><p class="waiting">Loading the games…</p></section>`;
    const kind = game.kinds.find(({ id }) => id === this.#kind) ?? game.kinds[0];
    /** @type {(event: Event, game: string, kind: string) => void} */
    const choose = (event, ...chosen) => {
      const [form, written] = [formOf(event), writtenIn(formOf(event))];
      [this.#game, this.#kind] = chosen;
      this.workshop.draw();
      /* A control may now stand for another field. A field that both kinds have keeps its value. */
      for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
        input.value = written[input.name] ?? "";
        /* A choice that it does not have would leave a list blank. */
        input.value ||= "";
      }
    };
    const option = (/** @type {Game} */ each) =>
      html`<option value=${each.id} .selected=${each === game}>${each.name}</option>`;
    const others = games.filter((each) => !each.is_used);
    const start = (/** @type {boolean} */ blank) => (/** @type {Event} */ event) =>
      this.#start(game, kind, blank, event);
    const inputs = Object.entries(kind.inputs);
    return html`<form class="panel" @submit=${start(false)}><h2>Make something new</h2>
      <div class="fields">
        <label class="field medium">Game<select @change=${(/** @type {Event} */ event) => choose(event, typedIn(event), "")}>
          ${games.filter((each) => each.is_used).map(option)}
          ${others.length ? html`<optgroup label="Not on this site yet">${others.map(option)}</optgroup>` : nothing}</select></label>
        <label class="field medium">Kind<select @change=${(/** @type {Event} */ event) => choose(event, game.id, typedIn(event))}>
          ${game.kinds.map((each) => html`<option value=${each.id} .selected=${each === kind}>${each.label}</option>`)}</select></label>
      </div>
      ${this.#input("name", { default: "" })}
      ${inputs.length ? html`<div class="fields">${inputs.map(([name, schema]) => this.#input(name, schema))}</div>` : nothing}
      ${this.#fault ? html`<p class="refusal" role="alert">${withCode(this.#fault)}</p>` : nothing}
      <div class="actions">
        <button class="primary" aria-busy=${this.#isWaiting || nothing}>${inputs.length ? "Start from the formulas" : "Start from an example"}</button>
        <button type="button" @click=${start(true)}>Start blank</button>
      </div>
      ${this.#isWaiting && !this.workshop.compiler.build ? html`<small role="status">It opens as soon as the compiler has started.</small>` : nothing}
    </form>`;
  }

  /** @param {Event} event */
  async #seek(event) {
    this.#sought = typedIn(event);
    try {
      this.#bestiary = await (event.type === "focus" ? loadBestiary() : (this.#bestiary ?? loadBestiary()));
    } catch (error) {
      this.#missed = `The bestiary could not load. ${reasonOf(error)}`;
    }
    this.workshop.draw();
  }

  drawExisting() {
    const { routes = [], names = [], folded = [], summaries = [] } = this.#bestiary ?? {};
    const words = fold(this.#sought).split(" ").filter(Boolean);
    const rows = words.length
      ? [...routes.keys()].filter((row) => words.every((word) => folded[row].includes(word)))
      : [];
    const found = (/** @type {number} */ row) => {
      const own = ownIdOf(routes[row]);
      /** @type {Record<string, string>} */
      const start = own ? { own } : { from: routes[row] };
      return html`<li><div><b>${names[row]}</b> <small>${summaries[row]}</small></div>
        <a class="button" aria-label="Make a variant of ${names[row]}" href=${pageUrl(WORKSHOP, { ...start, as: "variant" })}>Variant</a>
        <a class="button" aria-label="Change ${names[row]}" href=${pageUrl(WORKSHOP, start)}>Change</a></li>`;
    };
    const seek = (/** @type {Event} */ event) => this.#seek(event);
    const note = rows.length > MOST_FOUND ? `${rows.length - MOST_FOUND} more match. Type more of the name.` : "";
    return html`<section class="panel"><h2>Start from an entry</h2>
      <p>A <b>variant</b> says only what differs, and follows its base. A <b>change</b> corrects the entry itself.</p>
      <label class="field">Find by name<input type="search" autocomplete="off" .value=${this.#sought} @focus=${seek} @input=${seek}></label>
      ${rows.length ? html`<ul class="listing">${rows.slice(0, MOST_FOUND).map(found)}</ul>` : nothing}
      <small role="status">${this.#bestiary ? (words.length && !rows.length ? "No name has that." : note) : this.#missed}</small>
    </section>`;
  }
}
