/** @file A hero's page as the player's sheet. The engine plays it as a fight with no foes. */

import { html, nothing } from "../../vendor/lit-html.js";
import { inReadersWords, working } from "../answers.js";
import { ask } from "../engine.js";
import { loadSheet } from "../entries.js";
import { Board, lines } from "../fights/board.js";
import { copy, drawCopy } from "../fights/copying.js";
import { drawField } from "../fights/forms.js";
import { loadTerms, withTerms } from "../fights/terms.js";
import { typeset } from "../rolls.js";
import { ownIdOf, reasonOf } from "../site.js";
import { onStoredChange } from "../stored-changes.js";
import { loadStyles } from "../styles.js";
import { askAsKept, DAMAGED_LINK, keepHistory, linkTo, stepIn, storedHistory, withStep } from "./history.js";
import { onHeroChanged } from "./kept.js";
import { play, played } from "./playing.js";

/** @typedef {import("./history.js").History} History */
/** @typedef {import("../fights/board.js").Control} Control */

const EARLIER = 10;

class HeroSheet extends Board {
  hero = { route: "", name: "" };
  /** @type {any} Until the engine answers, it is the top of the sheet as the build made it. */
  screen = null;
  /** @type {History} */
  history = { all: [], at: 0 };
  /** @type {"kept" | "unsaved" | "link"} Unless it is kept, the history is only in this page. */
  #keeping = "kept";
  /** @type {import("../fights/copying.js").Copy | null} */
  #copy = null;
  #linkFault = "";
  #news = "";
  /** Where the latest step was taken, and so where its result is shown. */
  #resultAt = "top";

  /** The workshop gives the hero's numbers at each edit. They may be set before this class is defined. */
  #fight = Object.getOwnPropertyDescriptor(this, "fight")?.value;

  /** @param {object} numbers */
  set fight(numbers) {
    const isNew = this.hero.route && JSON.stringify(numbers) !== JSON.stringify(this.#fight);
    this.#fight = numbers;
    if (!isNew) return;
    this.hero = { route: this.dataset.route ?? "", name: this.dataset.name ?? "" };
    this.run("top", () => this.#follow());
  }

  get step() {
    return this.history.all[this.history.at];
  }

  connectedCallback() {
    if (this.hero.route) return;
    Reflect.deleteProperty(this, "fight");
    const { game = "", route = "", name = "", first = "null" } = this.dataset;
    [this.game, this.hero, this.screen] = [game, { route, name }, JSON.parse(first)];
    loadStyles("hero");
    this.history = storedHistory(this.hero);
    if (!location.hash.startsWith("#sheet=")) {
      this.waiting.begin(route, "");
      this.draw();
    }
    const open = () =>
      this.run("top", () => Promise.all([this.#open(), loadTerms(game)]).finally(() => this.#takeWaiting()));
    open();
    addEventListener("hashchange", () => location.hash.startsWith("#sheet=") && open());
    onHeroChanged(() => this.isConnected && this.#keeping !== "link" && this.run("top", () => this.#follow()));
    onStoredChange("playing", () => this.draw());
  }

  /** A hit is taken by the hero as they are by then, so no change meanwhile is a reason to leave it out. */
  #takeWaiting() {
    return this.waiting.finish(
      "",
      () => this.screen,
      ({ action, values }) => this.perform({ ...action, ...values }),
    );
  }

  /** @param {Omit<import("../fights/waiting.js").Tap, "title">} tap */
  putOff(tap) {
    this.querySelector("form")?.reset();
    super.putOff(tap, this.screen);
  }

  async #request() {
    return { op: `${this.game}.hero_sheet`, hero: this.#fight ?? (await loadSheet(this.hero.route)).fight };
  }

  /**
   * @param {import("./history.js").Step} step
   * @param {object} [action]
   */
  async #ask({ kept, saved }, action) {
    const answer = await ask({ ...(await this.#request()), kept, saved, action }, { quiet: !action });
    if (!answer.ok) throw new Error(inReadersWords(answer.error ?? ""));
    return answer;
  }

  async #open() {
    this.#linkFault = "";
    try {
      const sent = await stepIn(this.hero, location.hash);
      if (!sent) return await this.#follow();
      [this.history, this.#keeping] = [{ all: [sent], at: 0 }, "link"];
      this.draw();
      await this.#request();
      this.screen = (await this.#ask(sent).catch(() => Promise.reject(new Error(DAMAGED_LINK)))).screen;
    } catch (error) {
      this.#linkFault = `${reasonOf(error)} This is the sheet that this browser has kept.`;
      await this.#follow();
    }
  }

  /** Shows what is stored. */
  async #follow() {
    /* Steps that could not be kept are not thrown away. */
    if (this.#keeping === "unsaved" && !keepHistory(this.hero, this.history)) return;
    const before = JSON.stringify(this.step);
    [this.history, this.#keeping] = [storedHistory(this.hero), "kept"];
    if (!this.screen?.sections) this.draw();
    const { history, answer } = await askAsKept(this.hero, await this.#request());
    if (!answer.ok) throw new Error(inReadersWords(answer.error ?? ""));
    [this.history, this.screen] = [history, answer.screen];
    if (before !== JSON.stringify(this.step)) [this.#news, this.#resultAt] = ["", "top"];
  }

  /**
   * A change starts from what is stored now. If another tab gets in first, it is made again on top of that.
   * @param {(history: History) => Promise<[History, any]>} change Gives the next history, and its screen.
   */
  async #change(change) {
    const stored = () => (this.#keeping === "kept" ? storedHistory(this.hero) : this.history);
    let from;
    let made;
    do {
      from = JSON.stringify(stored());
      made = await change(stored());
    } while (from !== JSON.stringify(stored()));
    [this.history, this.screen] = made;
    [this.opened, this.#copy, this.#linkFault] = ["", null, ""];
    if (this.#keeping !== "link") this.#keeping = keepHistory(this.hero, this.history) ? "kept" : "unsaved";
  }

  /** @param {Record<string, unknown>} action */
  async perform(action) {
    await this.#change(async (history) => {
      const { entry, kept, saved, screen } = await this.#ask(history.all[history.at], action);
      return [withStep(history, { title: entry.title, steps: entry.steps, kept, saved }), screen];
    });
    const isStillThere = this.screen.sections.some((/** @type {any} */ { id }) => id === this.place);
    [this.#news, this.#resultAt] = ["", isStillThere ? this.place : "top"];
    if (this.place === "top" && !this.waiting.isOn) this.querySelector("form")?.reset();
    this.draw();
    this.querySelector(".asked, .told")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {-1 | 1} by */
  move(by) {
    this.run("top", () =>
      this.#change(async ({ all, at }) => {
        const to = all[at + by] ? at + by : at;
        const { title } = all[Math.max(at, to)];
        [this.#news, this.#resultAt] = [to === at ? "" : `${by < 0 ? "Undone" : "Redone"}: ${title}`, "top"];
        return [{ all, at: to }, (await this.#ask(all[to])).screen];
      }),
    );
  }

  /** @param {boolean} isTaken Whether the link's sheet takes the place of the reader's own. Undo brings that back. */
  async #leaveLink(isTaken) {
    const [sent, screen] = [{ ...this.step, title: "Taken from a link", steps: [] }, this.screen];
    history.replaceState(null, "", location.pathname + location.search);
    await this.#follow();
    if (isTaken) await this.#change(async (own) => [withStep(own, sent), screen]);
  }

  /**
   * @param {string} place
   * @returns {unknown}
   */
  outcome(place) {
    if (this.error && place === this.place) return super.outcome(place);
    const { title, steps } = this.#news ? { title: this.#news, steps: [] } : this.step;
    return place === this.#resultAt && title
      ? html`<div class="told" role="status"><b>${title}</b>${steps.length ? working({ ok: true, steps }) : nothing}</div>`
      : nothing;
  }

  /** @type {(label: string, work: () => unknown, place?: string) => unknown} */
  #button = (label, work, place = "top") =>
    html`<button type="button" @click=${() => this.press(place, work)}>${label}</button>`;

  template() {
    const { screen, hero } = this;
    const { prompts = [], sections, rules, turns } = screen ?? {};
    return html`${this.#linkFault ? html`<p class="refusal" role="alert">${this.#linkFault}</p>` : nothing}
      ${
        this.#keeping === "link"
          ? html`<div class="reminder actions">This is ${hero.name} as a link has them. Nothing here is kept unless you say so.
            ${this.#button("Keep this sheet", () => this.#leaveLink(true))}${this.#button("Show my own", () => this.#leaveLink(false))}</div>`
          : nothing
      }
      ${this.#vitals()}
      <div class="panel" data-place="top" tabindex="-1">${this.#hit()}${this.controls("top", turns)}${this.outcome("top")}
        ${sections || this.error || this.waiting.isOn ? this.waiting.list() : html`<p class="waiting">Starting the rules engine…</p>`}</div>
      ${prompts.length ? html`<div class="asked">${prompts.map((/** @type {any} */ each) => this.panel(each))}</div>` : nothing}
      ${sections?.map(
        (/** @type {{id: string, title: string, controls: Control[]}} */ { id, title, controls }) =>
          html`<section data-place=${id} tabindex="-1" aria-label=${title}><h2 class="label">${title}</h2>
            ${controls.some(({ action }) => action.do === "add_condition") ? lines(rules) : nothing}${this.controls(id, controls)}${this.outcome(id)}</section>`,
      )}${this.#foot()}`;
  }

  #vitals() {
    const { figures = [], tags = this.step.kept?.conditions ?? [], status = this.step.kept?.fate } = this.screen ?? {};
    const nowOf = (/** @type {any} */ { counter, now }) =>
      this.screen.sections ? now : (this.step.kept?.now?.[counter] ?? now);
    const mover = (/** @type {-1 | 1} */ by, /** @type {string} */ label) =>
      html`<button type="button" class="quiet" ?disabled=${this.waiting.isOn || !this.history.all[this.history.at + by]} @click=${() => this.move(by)}>${label}</button>`;
    const [main] = figures;
    return html`<div class="vitals"><p class="heading">${this.hero.name} <small>${status}</small></p>
      <div class="undo-redo">${mover(-1, "Undo")}${mover(1, "Redo")}</div>
      <dl class="strip">${figures.map(
        (/** @type {any} */ each) =>
          html`<div><dt>${each.label}</dt><dd data-figure=${each.label}>${typeset(nowOf(each))}${each.full ? html`<small>/${each.full}</small>` : nothing}</dd></div>`,
      )}</dl>
      ${main?.full ? html`<meter max=${main.full} value=${nowOf(main)} aria-hidden="true"></meter>` : nothing}
      ${tags.length ? html`<ul class="marks">${tags.map((/** @type {string} */ tag) => html`<li>${withTerms(tag)}</li>`)}</ul>` : nothing}</div>`;
  }

  #hit() {
    const { id, hit_fields: fields, aim, hits = [] } = this.screen ?? {};
    if (!hits.length) return nothing;
    const submit = (/** @type {SubmitEvent} */ event) =>
      this.send("top", hits[Number(event.submitter?.dataset.hit ?? 0)].action, event);
    const drawn = (/** @type {import("../fights/forms.js").Field[]} */ own) => own.map((each) => drawField(each));
    return html`<form aria-label="Damage or heal" @submit=${submit}><div class="fields">${drawn(fields)}</div>
      <div class="actions">${hits.map(
        (/** @type {Control} */ hit, /** @type {number} */ at) => html`<button data-hit=${at}>${hit.label}</button>`,
      )}</div>
      <details ?hidden=${!aim.length}><summary>More about this hit</summary><div class="fields" data-target=${id}>${drawn(aim)}</div></details></form>`;
  }

  #foot() {
    const { game, hero, history } = this;
    const other = played(game);
    const isPlayed = other?.route === hero.route;
    const toggle = () => {
      play(game, isPlayed ? undefined : hero);
      this.draw();
    };
    const share = async () => {
      const { kept, saved } = await this.#ask(this.step);
      this.#copy = await copy(await linkTo(hero, { ...this.step, kept, saved }));
    };
    const earlier = history.all.slice(0, history.at).filter(({ title }) => title);
    return html`<section data-place="foot" tabindex="-1" aria-label="This sheet"><div class="actions">
        <button type="button" aria-pressed=${isPlayed} @click=${toggle}>I am playing ${hero.name}</button>
        ${ownIdOf(hero.route) ? nothing : this.#button("Copy a link to this sheet", share, "foot")}</div>
      <small>${isPlayed ? `Each foe's page shows the rolls of ${hero.name} against it.` : other ? `You are playing ${other.name}.` : "Say so, and each foe's page shows your rolls against it."}</small>
      ${drawCopy(this.#copy)}${super.outcome("foot")}
      <details ?hidden=${!earlier.length}><summary>Earlier steps</summary>${earlier
        .slice(-EARLIER)
        .reverse()
        .map(
          ({ title, steps }) => html`<div><b>${title}</b>${working({ ok: true, steps })}</div>`,
        )}</details></section>`;
  }
}

customElements.define("ff-hero-sheet", HeroSheet);
