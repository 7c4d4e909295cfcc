/** @file Who plays an encounter: the choice of party, how its heroes are now, and its rests. */

import { html, nothing } from "../../vendor/lit-html.js";
import { inReadersWords, working } from "../answers.js";
import { ownEntries } from "../creations/playing.js";
import { onOwnChanged } from "../creations/store.js";
import { ask } from "../engine.js";
import { keepHero, keptHero } from "../heroes/kept.js";
import { loadJson, pageUrl } from "../site.js";
import { onStoredChange } from "../stored-changes.js";
import { amendNumbers, keptOf, partyAtRest } from "./party.js";

/** @typedef {{route: string, name: string}} Named */

/**
 * @param {string} game
 * @param {() => void} listener Called when another tab may have changed a party or one of its heroes.
 */
export function onPartyChanged(game, listener) {
  let pause = 0;
  function soon() {
    clearTimeout(pause);
    pause = setTimeout(listener);
  }
  for (const name of [`party:${game}`, `party:${game}:`, "hero:"]) onStoredChange(name, soon);
}

/**
 * Saves the numbers that the GM has typed for a party. One that its heroes carry is changed for each of them.
 * @param {string} game
 * @param {import("./party.js").Encounter} before
 * @param {Record<string, number>} numbers
 */
export function keepTyped(game, { plan, cast }, numbers) {
  const changed = Object.entries(numbers).filter(([name, value]) => plan.party[name] !== value);
  amendNumbers(game, plan.party_route, Object.fromEntries(changed));
  for (const hero of keptOf(cast)) {
    const carried = changed.filter(([name]) => name in (hero.now ?? {}));
    if (carried.length) keepHero({ ...hero, now: { ...hero.now, ...Object.fromEntries(carried) } });
  }
}

/**
 * The site's, and then the reader's own.
 * @param {string} game
 * @returns {Promise<{parties: Named[], heroes: Named[]}>}
 */
export async function partiesAndHeroes(game) {
  const published = ["parties", "heroes"].map((name) => loadJson(`data/${name}.json`).catch(() => []));
  const [parties, heroes, all] = await Promise.all([...published, ownEntries()]);
  const own = /** @type {any[]} */ (all.filter((/** @type {any} */ each) => each.game.id === game));
  const mark = (/** @type {any} */ each) => ({ ...each, name: `${each.name} (your own)` });
  return {
    parties: [...(parties[game] ?? []), ...own.flatMap(({ party }) => (party ? mark(party) : []))],
    heroes: [
      ...heroes.filter((/** @type {any} */ each) => each.game === game),
      ...own.filter(({ role }) => role === "hero").map(mark),
    ],
  };
}

export class PartyPanel {
  /** @type {Named[]} */
  parties = [];
  /** @type {Named[]} */
  heroes = [];
  /** @type {import("./party.js").Encounter} */
  #encounter = { plan: {}, cast: [] };
  /** @type {any} */
  #now = null;
  /** @type {{before: any, after: any} | null} The latest rest. */
  #rest = null;

  /**
   * @param {import("./board.js").Board} board
   * @param {(route: string) => Promise<unknown>} pick Gives the board another party.
   * @param {() => Promise<unknown>} reload Gives it the same one, as that now is.
   */
  constructor(board, pick, reload) {
    this.board = board;
    this.pick = pick;
    this.reload = reload;
  }

  async list() {
    const load = async () => Object.assign(this, await partiesAndHeroes(this.board.game));
    onOwnChanged(() => this.board.run("party", load));
    await load();
  }

  /** @param {import("./party.js").Encounter} encounter */
  async show(encounter) {
    this.#encounter = encounter;
    this.#now = encounter.plan.heroes ? await partyAtRest(this.board.game, encounter) : null;
  }

  /** @param {any} party An answer of the engine's. */
  async #keep({ roster, screen }) {
    for (const hero of roster) keepHero(hero);
    amendNumbers(this.board.game, this.#encounter.plan.party_route, screen.earned);
    await this.reload();
  }

  /** @param {object} action */
  async #takeRest(action) {
    await this.show(this.#encounter);
    const [before, { cast }] = [this.#now, this.#encounter];
    const after = await ask({ op: `${this.board.game}.fight`, cast, state: before.state, action });
    if (!after.ok) throw new Error(inReadersWords(after.error ?? ""));
    this.#rest = { before, after };
    await this.#keep(after);
  }

  /** A rest can be undone until a hero changes again. */
  #latestRest() {
    const { before, after } = this.#rest ?? {};
    const isKept = (/** @type {any} */ hero) => JSON.stringify(hero) === JSON.stringify(keptHero(hero.creature));
    if (!after?.roster.every(isKept)) return nothing;
    const undo = () => {
      this.#rest = null;
      return this.#keep(before);
    };
    return html`<div class="actions"><details><summary role="status">Taken: ${after.entry.title}</summary>${working({ ok: true, steps: after.entry.steps })}</details>
      <button type="button" @click=${() => this.board.press("party", undo)}>Undo the rest</button></div>`;
  }

  draw() {
    const { board } = this;
    const route = this.#encounter.plan.party_route ?? "";
    const others =
      route && !this.parties.some((each) => each.route === route) ? [{ route, name: "The one that it came with" }] : [];
    const choices = [{ route: "", name: "Names only" }, ...this.parties, ...others];
    if (choices.length < 2) return nothing;
    const pick = (/** @type {Event} */ { target }) => {
      const { value } = /** @type {HTMLSelectElement} */ (target);
      this.#rest = null;
      board.run("party", () => this.pick(value));
    };
    const hero = (/** @type {any} */ { name, route, note, out, figures = [], tags = [] }) =>
      html`<li><a href=${pageUrl(route)}>${name}</a> <span>${[...(out ? [note] : []), ...figures.map((/** @type {string[]} */ pair) => pair.join("\u00a0")), ...tags].join(" · ")}</span></li>`;
    const rest = (/** @type {import("./board.js").Control} */ { label, action }) =>
      html`<button type="button" @click=${() => board.press("party", () => this.#takeRest(action))}>${label}</button>`;
    const screen = this.#now?.screen;
    return html`<div class="company"><div class="fields live"><label class="field long">Party<select aria-label="Party" @change=${pick}>${choices.map(
      (each) => html`<option value=${each.route} ?selected=${each.route === route}>${each.name}</option>`,
    )}</select></label></div>
      ${screen ? html`<ul aria-label="The heroes now">${screen.panels[0].cards.map(hero)}</ul><div class="actions">${screen.rests?.map(rest)}</div>${this.#latestRest()}` : nothing}</div>`;
  }
}
