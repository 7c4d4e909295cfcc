/** @file The encounter builder. */

import "./picker.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { pageUrl, reasonOf } from "../site.js";
import { recall } from "../storage.js";
import { Board } from "./board.js";
import { askPlan, drawBudget } from "./budget.js";
import { copy, drawCopy } from "./copying.js";
import { download, isRecord } from "./files.js";
import { linkTo, loadCreature, loadEncounter, planIn, withCast } from "./links.js";
import { forParty, keep } from "./party.js";

const MAX_UNDOS = 100;

/** @typedef {{plan: any, cast: any[]}} Draft */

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

  connectedCallback() {
    this.run("top", () => this.#begin());
    addEventListener("hashchange", () => location.hash.startsWith("#plan=") && this.run("top", () => this.#begin()));
  }

  /** A link or a written encounter opens over the saved draft, which one undo brings back. */
  async #begin() {
    const saved = recall(`draft:${this.game}`);
    const empty = { plan: {}, cast: [] };
    const draft = /** @type {Draft} */ (isRecord(saved) && isRecord(saved.plan) ? saved : empty);
    await this.#show({ ...draft, plan: forParty(this.game, draft.plan) })
      .catch(() => this.#show(draft))
      .catch(async (error) => {
        await this.#show(empty);
        this.error = `Your last draft could not be opened. ${reasonOf(error)}`;
      });
    try {
      const shared = planIn(location.hash);
      const from = new URLSearchParams(location.search).get("from");
      const before = this.#draft;
      if (shared) await this.#show(await withCast(this.game, shared));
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
    return { plan: this.answer.plan, cast: this.cast };
  }

  /**
   * @param {Draft} draft
   * @param {object} [action]
   */
  async #show(draft, action) {
    this.answer = await askPlan(this.game, draft, action);
    const used = JSON.stringify(this.answer.plan);
    this.cast = draft.cast.filter(({ route }) => used.includes(JSON.stringify(route)));
    this.copied = null;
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
    if (action?.do === "set_party") keep("party", this.game, this.answer.plan.party);
  }

  /** @param {Record<string, unknown>} action */
  perform(action) {
    return this.#change(this.#draft, action);
  }

  /** @param {string} creature */
  async #add(creature) {
    const known = this.cast.some(({ route }) => route === creature);
    const cast = known ? this.cast : [...this.cast, await loadCreature(this.game, creature)];
    await this.#change({ plan: this.answer.plan, cast }, { do: "add", creature });
  }

  async #undo() {
    const draft = this.undos.pop() ?? this.#draft;
    if (draft === this.#replaced) this.original = null;
    await this.#show(draft);
    this.#keep();
  }

  template() {
    if (!this.answer) return this.outcome("top");
    const { plan, budget, panels } = this.answer;
    const { original } = this;
    const members = [
      ...(plan.groups ?? []).flatMap((/** @type {any} */ group) => group.members),
      ...(plan.terrain ?? []),
    ];
    const clear = () => {
      this.original = null;
      return this.#change({ plan: { party: plan.party }, cast: [] });
    };
    return html`<div class="helm" data-place="top" tabindex="-1">
        <p role="status">${budget.figures.map((/** @type {string[]} */ [label, value]) => html`<span>${label} <b data-figure=${label}>${value}</b></span> `)}</p>
        <div class="actions"><button type="button" ?disabled=${!this.undos.length} @click=${() => this.run("top", () => this.#undo())}>Undo</button>
          <button type="button" ?disabled=${!panels.length} @click=${() => this.run("top", clear)}>Clear</button></div></div>
      ${this.outcome("top")}
      ${original ? html`<p class="aside">This copy of <a href=${pageUrl(original.route)}>${original.name}</a> leaves out its notes and credit. If you share the YAML, add them to it.</p>` : nothing}
      <div class="halves"><div>
        <section class="panel" aria-label="Budget">${drawBudget(this, budget)}</section>
        <section class="panel" data-place="add" tabindex="-1" aria-label="Add creatures"><h2 class="heading">Add creatures</h2>${this.outcome("add")}
          <ff-picker data-game=${this.game} data-kinds=${this.dataset.kinds} .members=${members}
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
      this.copied = await copy(linkTo(this.route("builder"), this.answer.plan));
    };
    const cards = new URLSearchParams(this.cast.map(({ route }) => ["of", route]));
    const save = () => download(this.answer.plan.name ?? "", "yaml", this.answer.yaml);
    return html`<section class="panel" data-place="finish" tabindex="-1" aria-label="Run or share"><h2 class="heading">Run or share</h2>
      <form class="fields live" @submit=${(/** @type {Event} */ event) => event.preventDefault()}
        @change=${(/** @type {Event} */ event) => this.send("finish", { do: "describe" }, event)}>
        <label class="field whole">Name<input name="name" autocomplete="off" value=${plan.name ?? ""}></label>
        <label class="field whole">Scene, to read aloud<textarea name="description" rows="3" .defaultValue=${plan.description ?? ""}></textarea></label>
      </form>
      <div class="actions"><button type="button" class="primary" @click=${() => this.run("finish", start)}>Start the fight</button>
        <button type="button" @click=${() => this.run("finish", share)}>Copy link</button>
        <button type="button" @click=${() => this.run("finish", save)}>Download YAML</button>
        <a class="button" href="${pageUrl("print")}?${cards}">Print cards</a></div>
      ${this.outcome("finish")}${drawCopy(this.copied)}</section>`;
  }
}

customElements.define("ff-builder", Builder);
