/** @file The tracker: one screen, with the roster, the one in hand, and pages for the rest. It knows no game. */

import { html, nothing } from "../../vendor/lit-html.js";
import { working } from "../answers.js";
import { Forecast } from "../forecast/element.js";
import { pageUrl, reasonOf } from "../site.js";
import { onRestored } from "../stored-changes.js";
import { setInPlay, takeAdditions } from "./adding.js";
import { Board } from "./board.js";
import { Fight } from "./fight.js";
import { exportFight } from "./files.js";
import { closeOnBack } from "./going-back.js";
import { drawControls, drawHand, drawHit } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { urlOf } from "./library.js";
import { loadCreature } from "./links.js";
import { More } from "./more.js";
import { memberAt, openFight } from "./opening.js";
import { keepName } from "./party.js";
import { PartyPage } from "./party-page.js";
import { showPlayers, tellPlayers } from "./players.js";
import { Posting } from "./posting.js";
import { drawRoster } from "./roster.js";
import { loadTerms } from "./terms.js";

/* Only the end of the log is drawn, so that a step costs the same in a long fight. */
const LOG_PAGE = 12;

export class Tracker extends Board {
  /** @type {Fight | null} */
  fight = null;
  /** @type {string[]} The targets of the next hit. */
  chosen = [];
  #posting = new Posting(this);
  #more = new More(this);
  #party = new PartyPage(this);
  #forecast = new Forecast();
  #holdBack = closeOnBack(
    () => [...this.querySelectorAll(".go-back, .sheet")].some((each) => each.getClientRects().length),
    () => this.close(),
  );
  /** The one that the GM has picked. Until they do, it is whoever is acting. */
  #picked = "";
  #page = "log";
  /** @type {"" | "hand" | "page"} What lies over the roster, where there is no room beside it. */
  #over = "";
  #logged = LOG_PAGE;
  #news = "";
  /** Whether the news is of an undo or a redo. */
  #hasMoved = false;

  get screen() {
    return this.fight?.screen;
  }

  get targets() {
    return this.screen.targets;
  }

  /** @returns {any[]} */
  get cards() {
    const { panels, order = [] } = this.screen;
    const cards = /** @type {any[]} */ (panels).flatMap((panel) => panel.cards ?? []);
    return cards.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  }

  get inHand() {
    const foes = this.cards.filter((card) => !(card.is_hero || card.out));
    return (
      this.cards.find(({ id }) => id === this.#picked) ??
      this.cards.find((card) => card.acting && card.route) ??
      foes.find((card) => card.may_act) ??
      foes[0] ??
      this.cards[0]
    );
  }

  connectedCallback() {
    const shown = new URLSearchParams(location.search).getAll("players");
    if (shown.length) return showPlayers(this, shown);
    const begin = () => this.run("top", () => Promise.all([this.#begin(), loadTerms(this.game)]));
    begin();
    this.#party.listen().then(() => this.fight && this.draw());
    addEventListener("hashchange", () => /^#(plan|fight)=/.test(location.hash) && begin());
    addEventListener(
      "beforeunload",
      (event) => this.fight?.at && this.fight.keeping !== "saved" && event.preventDefault(),
    );
    onRestored(() => this.run("top", async () => (await this.fight?.isBehind()) && this.#reopen()));
    listenForKeys(this);
    takeAdditions(
      () => this.fight?.id,
      (route) => this.run("top", () => this.add(route)),
    );
  }

  async #begin() {
    const { fight, toAdd } = await openFight(this.game).catch((error) => {
      throw new Error(`This fight could not be opened. ${reasonOf(error)}`);
    });
    this.fight = fight;
    this.settle("");
    await this.#party.catchUp();
    if (toAdd) await this.add(toAdd);
  }

  async #reopen() {
    this.fight &&= await Fight.open(this.fight.id);
    this.settle("");
  }

  draw() {
    super.draw();
    if (!this.fight) return;
    document.title = this.fight.name;
    document.body.classList.add("fighting");
    const url = urlOf(this.fight);
    if (this.fight.keeping === "saved" && location.href !== url) history.replaceState(history.state, "", url);
    this.#holdBack();
  }

  /**
   * @param {Record<string, unknown>} action
   * @param {any} [newcomer]
   */
  async perform(action, newcomer) {
    const { fight } = this;
    if (!fight) return;
    await this.#party.catchUp(true);
    const actors = () => this.cards.flatMap((card) => (card.acting && card.route ? card.id : [])).join();
    const before = actors();
    await fight.act(action, newcomer);
    if (actors() && actors() !== before && action.do === "take_turn") this.#picked = "";
    if (action.do === "edit_hero" && !fight.party && fight.carry.mode !== "apart") {
      const edited = fight.heroes.filter(({ creature }) => !creature).findIndex(({ id }) => id === action.hero);
      keepName(
        fight.game,
        fight.roster.filter(({ creature }) => !creature),
        edited,
      );
    }
    this.settle(fight.entries[fight.at].title);
  }

  /**
   * @param {string} address A creature's route, with any level.
   * @param {object} [fields] How many, and into which group.
   */
  async add(address, fields) {
    const { creature: route, ...adjust } = memberAt(address);
    const copyOf = (/** @type {string} */ wanted) => this.fight?.cast.find((each) => each.route === wanted);
    const creature = copyOf(route) ?? (await loadCreature(this.game, route));
    const action = { do: "join", ...fields, creature: creature.route };
    await this.perform(
      Object.keys(adjust).length ? { ...action, adjust } : action,
      copyOf(creature.route) ? null : creature,
    );
  }

  /** @param {string} news */
  settle(news, hasMoved = false) {
    this.#hasMoved = hasMoved;
    [this.#news, this.opened, this.chosen, this.#over, this.#logged] = [news, "", [], "", LOG_PAGE];
    this.#posting.reset();
    this.#more.reset();
    if (!this.fight) return;
    tellPlayers(this.fight);
    if (this.fight.keeping === "saved") setInPlay(this.fight);
  }

  /** @param {-1 | 1} by */
  move(by) {
    this.run("top", async () => {
      const { fight } = this;
      if (!fight?.entries[fight.at + by]) return;
      const { title } = fight.entries[fight.at + Math.max(by, 0)];
      const party = (await fight.move(by)) ? ". Your saved party follows" : "";
      this.settle(`${by < 0 ? "Undone" : "Redone"}: ${title}${party}`, true);
      if (!fight.screen.has_begun && by < 0) await this.#party.catchUp();
    });
  }

  /** @param {string} id */
  take(id, isOpened = true) {
    if (id !== this.inHand?.id) this.querySelector(".hand")?.scrollTo(0, 0);
    [this.#picked, this.#over, this.chosen, this.opened] = [id, isOpened ? "hand" : this.#over, [], ""];
    this.draw();
    /** @type {HTMLElement | null} */ (this.querySelector(isOpened ? ".hand" : ".who[aria-current]"))?.focus();
  }

  /** @param {string} page */
  turnTo(page) {
    [this.#over, this.#page, this.chosen] = [this.#over === "page" && page === this.#page ? "" : "page", page, []];
    this.draw();
    if (page === "forecast" && this.#forecast.checkVisibility()) this.#forecast.start();
  }

  close() {
    [this.#over, this.chosen, this.opened] = ["", [], ""];
    this.draw();
    /** @type {HTMLElement | null} */ (this.querySelector(".who[aria-current]"))?.focus({ preventScroll: true });
  }

  /** @param {string} id */
  choose(id) {
    const fields = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (this.querySelectorAll(".hit [name]"))];
    const keyOf = (/** @type {HTMLInputElement} */ field) =>
      `${field.closest("[data-target]")?.getAttribute("data-target")} ${field.name}`;
    const earlier = new Map(fields().map((field) => [keyOf(field), { value: field.value, checked: field.checked }]));
    this.chosen = this.chosen.includes(id) ? this.chosen.filter((each) => each !== id) : [...this.chosen, id];
    this.#over = "";
    this.draw();
    for (const field of fields()) Object.assign(field, earlier.get(keyOf(field)));
    fields()[0]?.focus();
  }

  /** Every result and refusal is shown in the tray. */
  outcome() {
    return nothing;
  }

  template() {
    const { fight } = this;
    if (!fight) return html`${super.outcome(this.place)}<ff-fights class="widget"></ff-fights>`;
    const { figures, status, advance } = this.screen;
    const step = (/** @type {-1 | 1} */ by, /** @type {string} */ label) =>
      html`<button type="button" class="quiet square ${label.toLowerCase()}" aria-label=${label} title=${label} ?disabled=${!fight.entries[fight.at + by]} @click=${() => this.move(by)}></button>`;
    const back = html`<button type="button" class="quiet go-back" @click=${() => this.close()}>Back to everyone</button>`;
    return html`<div class="arena" data-over=${this.#over}>
      <div class="helm" data-place="top" tabindex="-1">
        <h1><a href=${pageUrl("encounters")} title="Leave for the encounters. The fight is saved">${fight.name}</a></h1>
        <p>${figures.map((/** @type {string[]} */ [label, value]) => html`<span>${label} <b data-figure=${label}>${value}</b></span> `)}</p>
        <div class="now" role="status"><b>${status}</b><span class="unseen">${this.#news}</span></div>
        ${this.controls("top", advance ? [advance] : [])}<div class="undo-redo">${step(-1, "Undo")}${step(1, "Redo")}</div>${this.#warning(fight)}${this.#party.warning(fight)}</div>
      ${drawRoster(this)}
      <section class="hand" aria-label="In hand" tabindex="-1">${back}${this.inHand ? drawHand(this, this.inHand) : nothing}</section>
      ${drawHit(this)}${this.#tray(fight)}${this.#pages(fight, back)}</div>`;
  }

  /** @param {Fight} fight The tray has a place of its own, so that nothing moves when a prompt comes. */
  #tray(fight) {
    const { prompts } = this.screen;
    const entry = fight.entries[fight.at];
    return html`<div class="tray" role="group" aria-label="Prompts and the latest step" tabindex="0">
      ${this.error ? html`<p class="refusal" role="alert" data-last>${this.error}</p>` : nothing}
      ${
        prompts.length
          ? html`<div class="prompts">${prompts.map((/** @type {any} */ each, /** @type {number} */ at) =>
              this.panel({
                ...each,
                note: [each.note, !at && prompts.length > 1 && `${prompts.length - 1} more below`]
                  .filter(Boolean)
                  .join(" · "),
              }),
            )}</div>`
          : nothing
      }
      <div class="latest">${this.#hasMoved ? html`<b>${this.#news}</b>` : logged(entry)}</div></div>`;
  }

  /**
   * @param {Fight} fight
   * @param {unknown} back
   */
  #pages(fight, back) {
    const { game, cast, entries, at } = fight;
    const own = /** @type {any[]} */ (this.screen.panels).filter((panel) => !panel.cards);
    /** @type {[id: string, title: string, draw: () => unknown][]} */
    const pages = [
      ...own.map(
        (panel) =>
          /** @type {[string, string, () => unknown]} */ ([
            panel.id,
            panel.title,
            () => html`<p class="aside">${panel.note} ${panel.text}</p>${drawControls(this, panel.id, panel.controls)}`,
          ]),
      ),
      ["party", "Party", () => this.#party.draw(fight)],
      ["log", "Log", () => this.#log(fight)],
      [
        "forecast",
        "Forecast",
        () => html`<h2 class="unseen">Forecast</h2>${this.#forecast.about({ game, cast, state: entries[at].state })}`,
      ],
      ["post", "Post", () => this.#posting.draw(fight)],
      ["more", "More", () => this.#more.draw(fight)],
    ];
    const open = pages.some(([id]) => id === this.#page) ? this.#page : "log";
    return html`<nav class="tabs" aria-label="Parts of this page">${pages.map(
      ([id, title]) =>
        html`<button type="button" class="quiet" aria-current=${id === open || nothing} @click=${() => this.turnTo(id)}>${title}</button>`,
    )}</nav>${pages.map(
      ([id, title, draw]) =>
        html`<section class="pane" data-place=${id} tabindex="0" aria-label=${title} ?hidden=${id !== open}>${back}${id === open || id === "log" ? draw() : nothing}</section>`,
    )}`;
  }

  /** @param {Fight} fight */
  #warning(fight) {
    if (fight.keeping === "saved") return nothing;
    const button = (/** @type {string} */ label, /** @type {() => unknown} */ work) =>
      html`<button type="button" @click=${() => this.press("top", work)}>${label}</button>`;
    return fight.keeping === "conflict"
      ? html`<div class="refusal actions" role="alert">Another tab has changed this fight, so steps here are not being saved.
          ${button("Load the other tab's", () => this.#reopen())}${button("Keep this as a copy", () => fight.saveAsCopy().then(() => this.settle("")))}</div>`
      : html`<div class="refusal actions" role="alert">Storage is full or blocked, so the latest steps are not saved.
          ${button("Try again", () => fight.save())}${button("Export", () => exportFight(fight))}</div>`;
  }

  /** @param {Fight} fight */
  #log({ entries, at }) {
    const from = Math.max(at + 1 - this.#logged, 0);
    const earlier = () => {
      this.#logged += 10 * LOG_PAGE;
      this.draw();
    };
    /* Only the last result is announced, in the helm. */
    return html`<div class="chronicle" role="log" aria-live="off" aria-label="Steps, latest first">${entries
      .slice(from, at + 1)
      .reverse()
      .map((entry) => html`<div data-total=${entry.total ?? nothing}>${logged(entry)}</div>`)}</div>
      ${from ? html`<button type="button" @click=${earlier}>Show earlier steps</button>` : nothing}`;
  }
}

/** @param {import("./store.js").Entry} entry */
const logged = ({ title, steps }) => html`<b>${title}</b>${steps.length ? working({ ok: true, steps }) : nothing}`;

customElements.define("ff-tracker", Tracker);
