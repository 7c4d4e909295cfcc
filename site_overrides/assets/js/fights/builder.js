/** @file The encounter builder. */

import "./picker.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { onOwnChanged } from "../creations/store.js";
import { Forecast } from "../forecast/element.js";
import { loadFirstAnswers } from "../known.js";
import { ownIdOf, pageUrl, reasonOf } from "../site.js";
import { recall, remember } from "../storage.js";
import { onRestored } from "../stored-changes.js";
import { Board } from "./board.js";
import { askPlan, drawBudget } from "./budget.js";
import { copy, drawCopy } from "./copying.js";
import { download, isRecord } from "./files.js";
import { addressesIn, linkTo, linkToShare, loadCreature, loadEncounter, membersOf, planIn, withCast } from "./links.js";
import { forReader, isSameParty, keep, pickedParty, pickParty, savedNumbers, withParty } from "./party.js";
import { keepTyped, onPartyChanged, PartyPanel } from "./party-panel.js";

const MAX_UNDOS = 100;

/** @typedef {{plan: any, cast: any[], linked?: boolean, isPartyEdit?: boolean}} Draft One from a link keeps the link's party. */

class Builder extends Board {
  /** @type {any[]} */
  cast = [];
  /** @type {any} */
  answer = null;
  /** @type {Draft[]} */
  undos = [];
  /** @type {import("./copying.js").Copy | null} */
  copied = null;
  /** @type {{route: string, name: string} | null} The written encounter that this is a copy of. */
  original = null;
  /** @type {Draft | null} The draft that it opened over. */
  #replaced = null;
  #linked = false;
  #forecast = new Forecast();
  #party = new PartyPanel(
    this,
    (route) => this.#pick(route),
    () => this.#showNow(this.#draft),
  );

  connectedCallback() {
    this.run("top", () => Promise.all([this.#begin(), this.#party.list()]));
    onPartyChanged(
      this.game,
      () => this.answer?.plan.party_route && this.run("party", () => this.#showNow(this.#draft)),
    );
    addEventListener("hashchange", () => location.hash.startsWith("#plan=") && this.run("top", () => this.#begin()));
    /* Back may bring this page back with a draft that has since been changed. */
    onRestored(() => this.run("top", () => this.#begin()));
    onOwnChanged(
      () => this.cast.some(({ route }) => ownIdOf(route)) && this.run("top", () => this.#showNow(this.#draft)),
    );
  }

  /** A link or a written encounter opens over the saved draft, which one undo brings back. */
  async #begin() {
    await loadFirstAnswers(this.route("builder"));
    const saved = recall(`draft:${this.game}`);
    const empty = { plan: {}, cast: [] };
    const draft = /** @type {Draft} */ (isRecord(saved) && isRecord(saved.plan) ? saved : empty);
    await this.#showNow(draft)
      .catch(() => this.#showAfresh(draft))
      .catch(() => this.#show(draft))
      .catch(async (error) => {
        await this.#show(empty);
        this.error = `Your last draft could not be opened. ${reasonOf(error)}`;
      });
    try {
      const shared = await planIn(location.hash);
      const from = new URLSearchParams(location.search).get("from");
      const before = this.#draft;
      if (shared) await this.#show({ ...(await withCast(this.game, shared)), linked: true });
      else if (from) await this.#copy(from);
      if ((shared || from) && before.plan.groups) this.undos.push(before);
      if (shared) this.original = null;
      this.#replaced = before;
    } catch (error) {
      throw new Error(`This encounter could not be opened. ${reasonOf(error)}`);
    }
  }

  /** @param {string} route */
  async #copy(route) {
    const written = await loadEncounter(this.game, route);
    await this.#show(await forReader(this.game, written)).catch(() => this.#show(written));
    this.original = { route, name: written.plan.name };
  }

  /** @returns {Draft} */
  get #draft() {
    return { plan: this.answer.plan, cast: this.cast, linked: this.#linked };
  }

  /**
   * @param {Draft} draft
   * @param {object} [action]
   */
  async #show(draft, action) {
    this.answer = await askPlan(this.game, draft, action);
    const used = JSON.stringify(this.answer.plan);
    this.cast = draft.cast.filter(({ route }) => used.includes(JSON.stringify(route)));
    this.#linked = Boolean(draft.linked);
    this.copied = null;
    await this.#party.show(this.#draft);
  }

  /** @param {Draft} draft Unless it is from a link, it takes its party as that now is. */
  async #showNow(draft) {
    const route = draft.plan.party_route ?? pickedParty(this.game);
    await this.#showAfresh(draft.linked ? draft : await forReader(this.game, draft, route));
  }

  /** @param {string} route */
  async #pick(route) {
    await this.#change(await withParty(this.game, this.#draft, route));
    pickParty(this.game, route);
  }

  /** @param {Draft} draft It has copies of its creatures, which the site or the reader may have changed since. */
  async #showAfresh(draft) {
    await this.#show({ ...draft, ...(await withCast(this.game, structuredClone(draft.plan), draft.cast)) });
  }

  #keep() {
    keep("draft", this.game, this.#draft);
    history.replaceState(null, "", location.pathname);
  }

  /**
   * @param {Draft} draft
   * @param {Record<string, unknown>} [action]
   */
  async #change(draft, action) {
    const before = this.#draft;
    await this.#show(draft, action);
    this.undos = [...this.undos.slice(1 - MAX_UNDOS), { ...before, isPartyEdit: action?.do === "set_party" }];
    this.#keep();
    if (action?.do === "set_party" && !(this.#linked && this.#savedParty)) await this.#saveParty(before);
  }

  get #savedParty() {
    return this.answer.plan.party_route ? {} : savedNumbers(this.game);
  }

  /** @param {Draft} before */
  async #saveParty(before) {
    const { party, party_route: route } = this.answer.plan;
    if (route) keepTyped(this.game, before, party);
    else keep("party", this.game, party);
    this.#linked = false;
    this.#keep();
    await this.#party.show(this.#draft);
  }

  /** @param {Record<string, unknown>} action */
  perform(action) {
    return this.#change(this.#draft, action);
  }

  /** @param {string} creature */
  async #add(creature) {
    const known = this.cast.some(({ route }) => route === creature);
    const cast = known ? this.cast : [...this.cast, await loadCreature(this.game, creature)];
    await this.#change({ ...this.#draft, cast }, { do: "add", creature });
  }

  async #undo() {
    const draft = this.undos.pop() ?? this.#draft;
    if (draft === this.#replaced) this.original = null;
    const undone = this.#draft;
    await this.#showAfresh(draft).catch(() => this.#show(draft));
    this.#keep();
    /* The saved party is the one that a reload shows, so undoing a change to it must reach it. */
    if (draft.linked || undone.linked) return;
    if (draft.plan.party_route !== undone.plan.party_route) {
      pickParty(this.game, draft.plan.party_route ?? "");
      await this.#showNow(draft);
    } else if (draft.isPartyEdit && this.#savedParty) await this.#saveParty(undone);
    else if (draft.plan.party_route) await this.#showNow(draft);
  }

  #partyChoice() {
    const [saved, { party, party_route: route }] = [this.#savedParty, this.answer.plan];
    if (!this.#linked || !(route || pickedParty(this.game) || (saved && !isSameParty(party, saved)))) return nothing;
    const useSaved = async () => this.#change(await forReader(this.game, this.#draft));
    const save = () => {
      pickParty(this.game, "");
      return this.#saveParty(this.#draft);
    };
    return html`<p class="aside">This encounter keeps the party from its link. Your own party is unchanged.</p>
      <div class="actions"><button type="button" @click=${() => this.press("party", useSaved)}>Use my party</button>
        ${route ? nothing : html`<button type="button" @click=${() => this.press("party", save)}>Save as my party</button>`}</div>`;
  }

  template() {
    if (!this.answer) return this.outcome("top");
    const { plan, budget, panels } = this.answer;
    const { original } = this;
    const clear = async () => {
      this.original = null;
      return this.#change(
        await forReader(
          this.game,
          { plan: { party: plan.party }, cast: [] },
          this.#linked ? undefined : (plan.party_route ?? ""),
        ),
      );
    };
    return html`<div class="helm" data-place="top" tabindex="-1">
        <p role="status">${budget.figures.map((/** @type {string[]} */ [label, value]) => html`<span>${label} <b data-figure=${label}>${value}</b></span> `)}</p>
        ${this.answer.yaml ? this.#forecast.glance : nothing}
        <div class="actions"><button type="button" ?disabled=${!this.undos.length} @click=${() => this.run("top", () => this.#undo())}>Undo</button>
          <button type="button" ?disabled=${!panels.length} @click=${() => this.press("top", clear)}>Clear</button></div></div>
      ${this.outcome("top")}
      ${original ? html`<p class="aside">This copy of <a href=${pageUrl(original.route)}>${original.name}</a> leaves out its notes and credit. If you share the YAML, add them to it.</p>` : nothing}
      <div class="halves"><div>
        <section class="panel" aria-label="Budget">${drawBudget(this, budget, this.#party)}${this.#partyChoice()}</section>
        <section class="panel" data-place="add" tabindex="-1" aria-label="Add creatures"><h2 class="heading">Add creatures</h2>${this.outcome("add")}
          <ff-picker data-game=${this.game} data-kinds=${this.dataset.kinds} .members=${membersOf(plan)}
            @pick=${(/** @type {CustomEvent} */ event) => this.run("add", () => this.#add(event.detail))}></ff-picker></section>
      </div><div>
        ${panels.length ? panels.map((/** @type {any} */ panel) => this.panel(panel)) : html`<p class="empty">Add a creature to begin.</p>`}
        ${this.answer.yaml ? [this.#forecasting(), this.#finishing()] : nothing}
      </div></div>
      ${
        this.answer.yaml
          ? this.jumps([
              ["Creatures", "add"],
              ["Groups", panels[0].id],
              ["Forecast", "forecast"],
              ["Run or share", "finish"],
            ])
          : nothing
      }`;
  }

  #forecasting() {
    return html`<section class="panel" data-place="forecast" tabindex="-1" aria-label="Forecast"><h2 class="heading">Forecast</h2>
      ${this.#forecast.about({ game: this.game, plan: this.answer.plan, cast: this.cast })}</section>`;
  }

  #finishing() {
    const { plan } = this.answer;
    const start = () => {
      const link = new URL(linkTo(this.route("fight"), this.answer.plan));
      remember("own-plan", this.#linked ? "" : link.hash, "sessionStorage");
      location.assign(link);
    };
    const share = async () => {
      this.copied = await copy(await linkToShare(this.route("builder"), this.answer.plan));
    };
    const cards = new URLSearchParams([...new Set(addressesIn(this.answer.plan))].map((each) => ["of", each]));
    const save = () => download(this.answer.plan.name ?? "", "yaml", this.answer.yaml);
    return html`<section class="panel" data-place="finish" tabindex="-1" aria-label="Run or share"><h2 class="heading">Run or share</h2>
      <form class="fields live" @submit=${(/** @type {Event} */ event) => event.preventDefault()}
        @change=${(/** @type {Event} */ event) => this.send("finish", { do: "describe" }, event)}>
        <label class="field whole">Name<input name="name" autocomplete="off" value=${plan.name ?? ""}></label>
        <label class="field whole">Scene, to read aloud<textarea name="description" rows="3" .defaultValue=${plan.description ?? ""}></textarea></label>
      </form>
      <div class="actions"><button type="button" class="primary" @click=${() => this.press("finish", start)}>Start the fight</button>
        <button type="button" @click=${() => this.run("finish", share)}>Copy link</button>
        <button type="button" @click=${() => this.press("finish", save)}>Download YAML</button>
        <a class="button" href="${pageUrl("print")}?${cards}">Print cards</a></div>
      ${this.outcome("finish")}${drawCopy(this.copied)}</section>`;
  }
}

customElements.define("ff-builder", Builder);
