/** @file The encounter builder. */

import "./picker.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { onOwnChanged } from "../creations/store.js";
import { ownIdOf, pageUrl, reasonOf } from "../site.js";
import { recall } from "../storage.js";
import { onRestored } from "../stored-changes.js";
import { Board } from "./board.js";
import { askPlan, drawBudget } from "./budget.js";
import { copy, drawCopy } from "./copying.js";
import { download, isRecord } from "./files.js";
import { addressesIn, linkTo, linkToShare, loadCreature, loadEncounter, membersOf, planIn, withCast } from "./links.js";
import { forParty, isSameParty, keep } from "./party.js";

const MAX_UNDOS = 100;

/** @typedef {{plan: any, cast: any[], linked?: boolean}} Draft One from a link keeps the link's party. */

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

  connectedCallback() {
    this.run("top", () => this.#begin());
    addEventListener("hashchange", () => location.hash.startsWith("#plan=") && this.run("top", () => this.#begin()));
    /* Back may bring this page back with a draft that has since been changed. */
    onRestored(() => this.run("top", () => this.#begin()));
    onOwnChanged(
      () => this.cast.some(({ route }) => ownIdOf(route)) && this.run("top", () => this.#showAfresh(this.#draft)),
    );
  }

  /** A link or a written encounter opens over the saved draft, which one undo brings back. */
  async #begin() {
    const saved = recall(`draft:${this.game}`);
    const empty = { plan: {}, cast: [] };
    const draft = /** @type {Draft} */ (isRecord(saved) && isRecord(saved.plan) ? saved : empty);
    await this.#showAfresh(draft.linked ? draft : { ...draft, plan: forParty(this.game, draft.plan) })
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
    await this.#show({ ...written, plan: forParty(this.game, written.plan) }).catch(() => this.#show(written));
    this.original = { route, name: written.plan.name };
  }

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
    this.undos = [...this.undos.slice(1 - MAX_UNDOS), before];
    this.#keep();
    if (action?.do === "set_party" && !(this.#linked && this.#savedParty)) this.#saveParty();
  }

  get #savedParty() {
    return forParty(this.game, {}).party;
  }

  #saveParty() {
    keep("party", this.game, this.answer.plan.party);
    this.#linked = false;
    this.#keep();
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
    if (!draft.linked && !undone.linked && !isSameParty(draft.plan.party, undone.plan.party) && this.#savedParty)
      this.#saveParty();
  }

  #partyChoice() {
    const saved = this.#savedParty;
    if (!this.#linked || !saved || isSameParty(this.answer.plan.party, saved)) return nothing;
    const useSaved = () => this.#change({ plan: forParty(this.game, this.answer.plan), cast: this.cast });
    return html`<p class="aside">This encounter keeps the party from its link. Your own party is unchanged.</p>
      <div class="actions"><button type="button" @click=${() => this.press("party", useSaved)}>Use my party</button>
        <button type="button" @click=${() => this.press("party", () => this.#saveParty())}>Save as my party</button></div>`;
  }

  template() {
    if (!this.answer) return this.outcome("top");
    const { plan, budget, panels } = this.answer;
    const { original } = this;
    const clear = () => {
      this.original = null;
      return this.#change({ plan: forParty(this.game, { party: plan.party }), cast: [] });
    };
    return html`<div class="helm" data-place="top" tabindex="-1">
        <p role="status">${budget.figures.map((/** @type {string[]} */ [label, value]) => html`<span>${label} <b data-figure=${label}>${value}</b></span> `)}</p>
        <div class="actions"><button type="button" ?disabled=${!this.undos.length} @click=${() => this.run("top", () => this.#undo())}>Undo</button>
          <button type="button" ?disabled=${!panels.length} @click=${() => this.press("top", clear)}>Clear</button></div></div>
      ${this.outcome("top")}
      ${original ? html`<p class="aside">This copy of <a href=${pageUrl(original.route)}>${original.name}</a> leaves out its notes and credit. If you share the YAML, add them to it.</p>` : nothing}
      <div class="halves"><div>
        <section class="panel" aria-label="Budget">${drawBudget(this, budget)}${this.#partyChoice()}</section>
        <section class="panel" data-place="add" tabindex="-1" aria-label="Add creatures"><h2 class="heading">Add creatures</h2>${this.outcome("add")}
          <ff-picker data-game=${this.game} data-kinds=${this.dataset.kinds} .members=${membersOf(plan)}
            @pick=${(/** @type {CustomEvent} */ event) => this.run("add", () => this.#add(event.detail))}></ff-picker></section>
      </div><div>
        ${panels.length ? panels.map((/** @type {any} */ panel) => this.panel(panel)) : html`<p class="empty">Add a creature to begin.</p>`}
        ${this.answer.yaml ? this.#finishing() : nothing}
      </div></div>
      ${
        this.answer.yaml
          ? this.jumps([
              ["Creatures", "add"],
              ["Groups", panels[0].id],
              ["Run or share", "finish"],
            ])
          : nothing
      }`;
  }

  #finishing() {
    const { plan } = this.answer;
    const start = () => location.assign(linkTo(this.route("fight"), this.answer.plan));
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
