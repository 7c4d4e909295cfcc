/** @file The tracker's page for the party: who it is until play begins, one more hero, and its rests. */

import { html, nothing } from "../../vendor/lit-html.js";
import { isCurrent, keepsItsParty, saveParty } from "./carrying.js";
import { drawField, readFields } from "./forms.js";
import { loadCreature } from "./links.js";
import { keptOf, pickParty, savedNames, withParty } from "./party.js";
import { onPartyChanged, PartyPanel } from "./party-panel.js";

/** @typedef {import("./fight.js").Fight} Fight */

export class PartyPage {
  /** @param {import("./tracker.js").Tracker} tracker */
  constructor(tracker) {
    this.tracker = tracker;
    const pick = async (/** @type {string} */ route) => {
      const fight = /** @type {Fight} */ (tracker.fight);
      const written = fight.carry.route;
      await this.#take(fight, await withParty(fight.game, this.#asEncounter(fight), route));
      pickParty(fight.game, route, written);
    };
    const afterRest = () => {
      delete tracker.fight?.carry.playedFrom;
      return this.catchUp();
    };
    this.panel = new PartyPanel(tracker, pick, afterRest);
  }

  listen() {
    const { tracker } = this;
    const check = () =>
      document.hidden || tracker.waiting.isOn || tracker.screen?.has_begun || tracker.run("top", () => this.catchUp());
    onPartyChanged(tracker.game, check);
    document.addEventListener("visibilitychange", check);
    return this.panel.list();
  }

  /** @param {Fight} fight Its party, without the heroes who were added to it. */
  #asEncounter({ carry, cast, heroes, screen }) {
    const own = heroes.filter((hero) => !hero.is_guest);
    const routes = own.flatMap(({ creature }) => creature ?? []);
    const party = { ...screen.party, heroes: own.length };
    const plan = routes.length ? { party, party_route: carry.route, heroes: routes } : { party };
    return { plan, cast: cast.filter(({ route }) => routes.includes(route)) };
  }

  /**
   * @param {Fight} fight
   * @param {import("./party.js").Encounter} party
   */
  async #take(fight, party) {
    const guests = fight.heroes.flatMap((hero) => (hero.is_guest && hero.creature) || []);
    const others = fight.cast.filter(({ is_hero, route }) => !is_hero || guests.includes(route));
    const cast = [...new Map([...others, ...party.cast].map((sheet) => [sheet.route, sheet])).values()];
    await fight.setParty(party.plan, cast, [...(party.plan.heroes ? [] : savedNames(fight.game)), ...keptOf(cast)]);
    await this.panel.show(party);
    this.tracker.settle(fight.entries[0].title);
  }

  /**
   * A fight that is only set up takes its party as that now is. Steps that could be redone stay until the next one.
   * @param {boolean} [isStepping]
   */
  async catchUp(isStepping = false) {
    const { fight } = this.tracker;
    if (!fight || fight.screen.has_begun) return;
    const isKept = keepsItsParty(fight);
    if (isStepping && (isKept || (fight.carry.mode === "saves" && isCurrent(fight)))) return;
    const own = this.#asEncounter(fight);
    if (isKept || !(isStepping || fight.at === fight.entries.length - 1)) return this.panel.show(own);
    const party = await withParty(fight.game, own, fight.carry.route);
    const isSame =
      fight.carry.mode === "saves" && isCurrent(fight) && JSON.stringify(party.cast) === JSON.stringify(own.cast);
    if (isSame || (await fight.isBehind())) return this.panel.show(party);
    /* A saved party that the engine refuses must not keep the fight from being played. */
    await this.#take(fight, party).catch(() => Object.assign(fight.carry, { mode: "asks" }));
  }

  /**
   * @param {Fight} fight
   * @param {string} label
   * @param {() => void} work
   */
  #button(fight, label, work) {
    const press = () => {
      work();
      return fight.save();
    };
    return html`<button type="button" @click=${() => this.tracker.press("top", press)}>${label}</button>`;
  }

  /** @param {Fight} fight */
  #saving = (fight) => this.#button(fight, "Save as my party", () => saveParty(fight));

  /** @param {Fight} fight */
  warning(fight) {
    if (fight.carry.mode !== "asks") return nothing;
    return html`<div class="refusal actions" role="alert">Your party has moved on since this fight, so these changes to it are not saved.
      ${this.#saving(fight)}${this.#button(fight, "Leave my party as it is", () => Object.assign(fight.carry, { mode: "apart" }))}</div>`;
  }

  /** @param {Fight} fight */
  #adding(fight) {
    const { tracker } = this;
    const free = this.panel.heroes.filter(({ route }) => !fight.heroes.some(({ creature }) => creature === route));
    if (!free.length) return nothing;
    const add = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const { creature } = readFields(/** @type {Element} */ (event.currentTarget));
      tracker.press("party", async () => {
        const copy = fight.cast.find(({ route }) => route === creature);
        const sheet = copy ?? (await loadCreature(fight.game, creature));
        await tracker.perform({ do: "add_hero", creature: sheet.route, roster: keptOf([sheet]) }, copy ? null : sheet);
      });
    };
    const choices = free.map(({ route, name }) => /** @type {[string, string]} */ ([route, name]));
    return html`<form class="fields" @submit=${add}>
      ${drawField({ name: "creature", label: "One more hero", type: "choice", choices })}<button>Add to the fight</button></form>`;
  }

  /** @param {Fight} fight */
  draw(fight) {
    const { screen, carry } = fight;
    const isApart = carry.mode === "apart";
    const kept = carry.route
      ? "What befalls the heroes is saved for their next fight as you play."
      : "Names and scores are saved for the next fight.";
    return html`${screen.has_begun ? this.tracker.controls("party", screen.rests) : this.panel.draw()}
      <p class="aside">${isApart ? "This fight leaves your saved party as it is." : kept}</p>${isApart ? this.#saving(fight) : nothing}
      ${this.#adding(fight)}`;
  }
}
