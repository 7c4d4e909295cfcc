/** @file On an encounter's page: its numbers for the reader's own party. */

import { html, nothing } from "../../vendor/lit-html.js";
import { strip } from "../answers.js";
import { ask, engineStarted } from "../engine.js";
import { notify } from "../notices.js";
import { canWorkOffline } from "../offline.js";
import { fileUrl, pageUrl, reasonOf } from "../site.js";
import { loadStyles } from "../styles.js";
import { Board } from "./board.js";
import { askPlan, drawBudget } from "./budget.js";
import { loadEncounter } from "./links.js";
import { forReader, isSameParty, keep, pickParty, withParty, withRoster } from "./party.js";
import { keepTyped, onPartyChanged, PartyPanel } from "./party-panel.js";

const styled = loadStyles("budget");
/** A visit that does not start the engine loads none of it. */
const loadForecast = () => import("../forecast/on-page.js");

class Encounter extends Board {
  /** @type {{plan: any, cast: any[]}} */
  written = { plan: {}, cast: [] };
  /** @type {any} */
  answer = null;
  /** @type {any[]} */
  #cast = [];
  #party = new PartyPanel(
    this,
    (route) => this.#pick(route),
    () => this.#forSavedParty(),
  );
  /** @type {import("../forecast/element.js").Forecast | null} */
  #forecast = null;
  /** @type {Promise<void> | undefined} */
  #loading;

  connectedCallback() {
    const data = [`sheets/${this.dataset.route}`, `sample-parties/${this.game}`];
    this.#keepOffline([pageUrl(this.route("fight")), ...data.map((name) => fileUrl(`data/${name}.json`))]);
    /* The page already shows the numbers for the party that it was written for. */
    this.#loaded().catch(() => {});
    const button = this.parentElement?.querySelector("[data-forecast]");
    button?.addEventListener("click", () => this.#openForecast());
    button?.removeAttribute("disabled");
  }

  #loaded() {
    this.#loading ??= this.#load().catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  async #load() {
    this.written = await loadEncounter(this.game, this.dataset.route ?? "");
    await Promise.all([this.#forSavedParty(), this.#party.list(), styled]);
    this.draw();
    onPartyChanged(this.game, () => this.run("party", () => this.#forSavedParty()));
    /* If this fails, so will the forecast, which says why. */
    engineStarted.then(() => this.#makeTrials()).catch(() => {});
  }

  /** While the GM reads, the engine does what a forecast has to before its first fight. */
  async #makeTrials() {
    const { game, ...fight } = this.#subject;
    if (!fight.plan.heroes) return;
    loadForecast().catch(() => {});
    const request = { op: `${game}.forecast_trials`, ...(await withRoster(game, fight)) };
    while ((await ask(request, { quiet: true, optional: true })).left);
  }

  async #openForecast() {
    try {
      const { openUnder } = await loadForecast();
      this.#forecast = await openUnder(
        this,
        this.#loaded().then(() => this.#subject),
      );
    } catch (error) {
      notify("forecast", `The forecast did not load. ${reasonOf(error)}`, {
        action: ["Reload", () => location.reload()],
      });
    }
  }

  get #subject() {
    return { game: this.game, plan: this.answer.plan, cast: this.#cast };
  }

  draw() {
    super.draw();
    this.#forecast?.about(this.#subject);
  }

  async #forSavedParty() {
    await this.#show(await forReader(this.game, this.written)).catch(() => this.#show(this.written));
  }

  /** @param {import("./party.js").Encounter} encounter */
  async #show(encounter) {
    [this.answer, this.#cast] = [await askPlan(this.game, encounter), encounter.cast];
    await this.#party.show(encounter);
  }

  /** @param {string} route */
  async #pick(route) {
    await this.#show(await withParty(this.game, this.written, route));
    pickParty(this.game, route, this.written.plan.party_route);
  }

  /**
   * The service worker keeps what passes through it, so a fight can start here with no connection.
   * @param {string[]} urls
   */
  #keepOffline(urls) {
    if (!canWorkOffline) return;
    const fetchAll = () => Promise.allSettled(urls.map((url) => fetch(url).then((response) => response.blob())));
    if (navigator.serviceWorker.controller) fetchAll();
    navigator.serviceWorker.addEventListener("controllerchange", fetchAll);
  }

  /** @param {Record<string, unknown>} action */
  async perform(action) {
    const before = { plan: this.answer.plan, cast: this.#cast };
    this.answer = await askPlan(this.game, before, action);
    if (before.plan.party_route) keepTyped(this.game, before, this.answer.plan.party);
    else keep("party", this.game, this.answer.plan.party);
    await this.#party.show({ ...before, plan: this.answer.plan });
  }

  async #asWritten() {
    const route = this.written.plan.party_route ?? "";
    if (!(route || this.answer.plan.party_route)) keep("party", this.game, null);
    await this.#pick(route);
  }

  template() {
    const [written, played] = [this.written.plan, this.answer.plan];
    const differs = !isSameParty(written.party, played.party);
    const canReturn = written.party_route !== played.party_route || (differs && !played.party_route);
    /* The page's subtitle rates the fight for the written party. */
    this.closest("article")?.classList.toggle("rerated", differs);
    return html`${strip(this.answer.budget.figures)}${drawBudget(this, this.answer.budget, this.#party)}
      ${
        canReturn
          ? html`<p class="budget actions">These numbers are for your party.
            <button type="button" @click=${() => this.press("party", () => this.#asWritten())}>Use the written party</button></p>`
          : nothing
      }`;
  }
}

customElements.define("ff-encounter", Encounter);
