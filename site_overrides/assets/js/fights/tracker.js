/** @file The tracker: one screen, with the roster, the one in hand, and pages for the rest. It knows no game. */

import { html, nothing } from "../../vendor/lit-html.js";
import { working } from "../answers.js";
import { engineAwaited } from "../engine.js";
import { pageUrl, reasonOf } from "../site.js";
import { onRestored } from "../stored-changes.js";
import { setInPlay, takeAdditions } from "./adding.js";
import { Board } from "./board.js";
import { Fight } from "./fight.js";
import { exportFight } from "./files.js";
import { noteFields } from "./forms.js";
import { closeOnBack } from "./going-back.js";
import { drawControls, drawHand, drawHit } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { urlOf } from "./library.js";
import { loadCreature } from "./links.js";
import { memberAt, openFight } from "./opening.js";
import { keepName } from "./party.js";
import { showPlayers, tellPlayers } from "./players.js";
import { Printed } from "./printed.js";
import { drawRoster } from "./roster.js";
import { loadTerms } from "./terms.js";

/* Only the end of the log is drawn, so that a step costs the same in a long fight. */
const LOG_PAGE = 12;
const PAGES = { party: "Party", log: "Log", forecast: "Forecast", post: "Post", more: "More" };

export class Tracker extends Board {
  /** @type {Fight | null} */
  fight = null;
  /** @type {string[]} The targets of the next hit. */
  chosen = [];
  printed = new Printed(() => this.draw());
  /** @type {import("./outline.js").Outline | null} It stands in for a fight that has no screen yet. */
  #outline = null;
  /** @type {import("./pages.js").Pages | undefined} */
  #pages;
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
    return this.fight?.screen ?? this.#outline?.screen;
  }

  get #name() {
    return (this.fight ?? this.#outline)?.name ?? "";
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
    const begin = () => this.run("top", () => this.#begin());
    begin();
    addEventListener("hashchange", () => /^#(plan|fight)=/.test(location.hash) && begin());
    addEventListener(
      "beforeunload",
      (event) => this.fight?.at && this.fight.keeping !== "saved" && event.preventDefault(),
    );
    onRestored(() => this.run("top", async () => (await this.fight?.isBehind()) && this.#reopen()));
    listenForKeys(this);
    takeAdditions(
      () => this.fight?.id,
      (route) => (this.waiting.isOn ? this.#addLater(route) : this.run("top", () => this.add(route))),
    );
  }

  async #begin() {
    const terms = loadTerms(this.game).then(() => this.screen && this.draw());
    const fight = await this.#open().catch((error) => {
      if (this.waiting.isOn) [this.fight, this.#outline, this.waiting.isOn] = [null, null, false];
      throw new Error(`This fight could not be opened. ${reasonOf(error)}`);
    });
    if (!fight) return;
    const stamp = String(fight.revision);
    this.settle("");
    await Promise.all([terms, this.#pages?.party.catchUp()]).catch((error) => {
      this.error = reasonOf(error);
    });
    try {
      await this.waiting.finish(
        stamp,
        () => this.screen,
        ({ action, values, by, add }) =>
          add ? this.add(add) : by ? this.#move(by) : this.perform({ ...action, ...values }),
      );
    } finally {
      const putBack = noteFields(() => this.querySelectorAll(".sheet :is(input, select, textarea)"));
      this.draw();
      putBack();
      this.#startForecast();
    }
  }

  /** Draws what is known of the fight at once, and then waits for the engine's own screen. */
  async #open() {
    let isOpening = true;
    const drawOutline = (/** @type {import("./outline.js").Outline} */ outline) =>
      engineAwaited.then(() => {
        if (this.fight || !isOpening) return;
        [this.#outline, this.waiting.isOn] = [outline, true];
        this.#drawEarly();
      });
    try {
      const { fight, toAdd } = await openFight(this.game, drawOutline);
      if (!fight) return null;
      if (this.fight) this.#closeAll();
      this.waiting.begin(fight.id, String(fight.revision));
      if (toAdd) this.#addLater(toAdd);
      if (fight.screen) this.#drawKept(fight);
      const [{ Pages }] = await Promise.all([import("./pages.js"), fight.confirm()]);
      this.#pages ??= new Pages(this);
      return this.#hold((await fight.isBehind()) ? await Fight.open(fight.id) : fight);
    } finally {
      isOpening = false;
    }
  }

  /** @param {Fight} fight The one in hand stays so, though an outline's lines have ids of their own. */
  #hold(fight) {
    const held = this.#outline && (this.#picked || this.printed.isOpen) ? this.inHand : null;
    [this.fight, this.#outline] = [fight, null];
    const same = (/** @type {string} */ key) => this.cards.find((card) => card[key] === held[key]);
    if (held) this.#picked = (same("name") ?? same("route"))?.id ?? "";
    return fight;
  }

  /** @param {Fight} fight A kept screen that cannot be drawn leaves its outline in its place. */
  #drawKept(fight) {
    try {
      this.#hold(fight);
      this.#drawEarly();
      setInPlay(fight);
    } catch {
      this.fight = null;
    }
  }

  /** A screen reader may skip what is busy, and this is there to be read. */
  #drawEarly() {
    this.draw();
    this.ariaBusy = null;
  }

  /** @param {Omit<import("./waiting.js").Tap, "title">} tap */
  putOff(tap) {
    this.#closeAll();
    super.putOff(tap, this.screen);
  }

  /** @param {string} address */
  #addLater(address) {
    this.waiting.add({ title: `Add ${address.split("/").at(-1)}`, add: address });
  }

  async #reopen() {
    this.fight &&= await Fight.open(this.fight.id);
    this.settle("");
  }

  draw() {
    super.draw();
    const { fight } = this;
    document.body.classList.toggle("fighting", Boolean(this.screen));
    if (!this.screen) return;
    document.title = this.#name;
    if (fight?.keeping === "saved" && location.href !== urlOf(fight))
      history.replaceState(history.state, "", urlOf(fight));
    this.#holdBack();
  }

  /**
   * @param {Record<string, unknown>} action
   * @param {any} [newcomer]
   */
  async perform(action, newcomer) {
    const { fight } = this;
    if (!fight) return;
    /* Whoever has a form open stays in hand, while the steps that waited are taken. */
    const typingIn = this.waiting.isOn && (this.opened || this.printed.isOpen) ? this.inHand.id : "";
    await this.#pages?.party.catchUp(true);
    const actors = () => this.cards.flatMap((card) => (card.acting && card.route ? card.id : [])).join();
    const before = actors();
    await fight.act(action, newcomer);
    if (actors() && actors() !== before && action.do === "take_turn") this.#picked = "";
    this.#picked = typingIn || this.#picked;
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
    [this.#news, this.#hasMoved, this.#logged] = [news, hasMoved, LOG_PAGE];
    /* A step that waited closed its own form when it was sent. What is open now is the next one's. */
    if (!this.waiting.isOn) this.#closeAll();
    this.#pages?.reset();
    if (!this.fight) return;
    tellPlayers(this.fight);
    if (this.fight.keeping === "saved") setInPlay(this.fight);
  }

  #closeAll() {
    [this.opened, this.chosen, this.#over, this.printed.isOpen] = ["", [], "", false];
  }

  /** @param {-1 | 1} by An undo first takes back the latest tap that is waiting. */
  move(by) {
    const { isOn, taps } = this.waiting;
    if (!isOn) this.run("top", () => this.#move(by));
    else if (!this.#canMove(by)) return;
    else if (taps.length) this.waiting.cancel(taps.at(-1));
    else this.waiting.add({ title: by < 0 ? "Undo" : "Redo", by });
  }

  /** @param {-1 | 1} by */
  #canMove(by) {
    const last = this.waiting.taps.at(-1);
    return last ? by < 0 && last.by !== by : Boolean(this.fight?.entries[this.fight.at + by]);
  }

  /** @param {-1 | 1} by */
  async #move(by) {
    const { fight } = this;
    if (!fight?.entries[fight.at + by]) return;
    const { title } = fight.entries[fight.at + Math.max(by, 0)];
    const party = (await fight.move(by)) ? ". Your saved party follows" : "";
    this.settle(`${by < 0 ? "Undone" : "Redone"}: ${title}${party}`, true);
    if (!fight.screen.has_begun && by < 0) await this.#pages?.party.catchUp();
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
    this.#startForecast();
  }

  #startForecast() {
    if (this.#page === "forecast" && this.#pages?.forecast.checkVisibility()) this.#pages.forecast.start();
  }

  close() {
    [this.#over, this.chosen, this.opened] = ["", [], ""];
    this.draw();
    /** @type {HTMLElement | null} */ (this.querySelector(".who[aria-current]"))?.focus({ preventScroll: true });
  }

  /** @param {string} id */
  choose(id) {
    const putBack = noteFields(() => this.querySelectorAll(".hit [name]"));
    this.chosen = this.chosen.includes(id) ? this.chosen.filter((each) => each !== id) : [...this.chosen, id];
    this.#over = "";
    this.draw();
    putBack();
    /** @type {HTMLElement | null} */ (this.querySelector(".hit [name]"))?.focus();
  }

  /** Every result and refusal is shown in the tray. */
  outcome() {
    return nothing;
  }

  template() {
    const { fight } = this;
    if (!this.screen) return html`${super.outcome(this.place)}<ff-fights class="widget"></ff-fights>`;
    const { figures, status, advance } = this.screen;
    const step = (/** @type {-1 | 1} */ by, /** @type {string} */ label) =>
      html`<button type="button" class="quiet square ${label.toLowerCase()}" aria-label=${label} title=${label} ?disabled=${!this.#canMove(by)} @click=${() => this.move(by)}></button>`;
    const back = html`<button type="button" class="quiet go-back" @click=${() => this.close()}>Back to everyone</button>`;
    return html`<div class="arena" data-over=${this.#over}>
      <div class="helm" data-place="top" tabindex="-1">
        <h1><a href=${pageUrl("encounters")} title="Leave for the encounters. The fight is saved">${this.#name}</a></h1>
        <p>${figures.map((/** @type {string[]} */ [label, value]) => html`<span>${label} <b data-figure=${label}>${value}</b></span> `)}</p>
        <div class="now" role="status"><b>${status}</b><span class="unseen">${this.#news}</span></div>
        ${this.controls("top", advance ? [advance] : [])}<div class="undo-redo">${step(-1, "Undo")}${step(1, "Redo")}</div>${fight && !this.waiting.isOn ? [this.#warning(fight), this.#pages?.party.warning(fight)] : nothing}</div>
      ${drawRoster(this)}
      <section class="hand" aria-label="In hand" tabindex="-1">${back}${this.inHand ? drawHand(this, this.inHand) : nothing}</section>
      ${drawHit(this)}${this.#tray(fight)}${this.#panes(fight, back)}</div>`;
  }

  /** @param {Fight | null} fight The tray has a place of its own, so that nothing moves when a prompt comes. */
  #tray(fight) {
    const { prompts } = this.screen;
    const latest = fight ? logged(fight.entries[fight.at]) : nothing;
    return html`<div class="tray" role="group" aria-label="Prompts and the latest step" tabindex="0">
      ${this.waiting.list()}${this.error ? html`<p class="refusal" role="alert" data-last>${this.error}</p>` : nothing}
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
      <div class="latest">${this.#hasMoved ? html`<b>${this.#news}</b>` : latest}</div></div>`;
  }

  /**
   * @param {Fight | null} fight
   * @param {unknown} back
   */
  #panes(fight, back) {
    const fixed = (/** @type {any} */ id) => {
      if (fight && id === "log") return this.#log(fight);
      if (fight && !this.waiting.isOn) return this.#pages?.draw(id, fight);
      return html`<p class="aside">This comes with the rules engine.</p>`;
    };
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
      ...Object.entries(PAGES).map(
        ([id, title]) => /** @type {[string, string, () => unknown]} */ ([id, title, () => fixed(id)]),
      ),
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
