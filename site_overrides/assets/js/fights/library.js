/** @file The fights that this browser keeps: to resume, export, import or delete. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { pageUrl, reasonOf } from "../site.js";
import { onRestored } from "../stored-changes.js";
import { Board } from "./board.js";
import { Fight } from "./fight.js";
import { exportFight, readFile } from "./files.js";
import { deleteFight, isPersistent, listFights, persistenceAsked, readFight, writeFight } from "./store.js";

/** @typedef {import("./store.js").Head} Head */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{game: string, id: string}} fight */
export const urlOf = ({ game, id }) => pageUrl(`tools/${game}-fight`, { fight: id });

const ADVICE = html`<p class="aside">This browser may clear saved fights, as Safari does after a week without a visit.
  Export any that you want to keep, or add this site to your home screen and import them there.</p>`;

/** For the foot of the tracker, where it moves nothing when the browser's answer comes. */
class StorageAdvice extends HTMLElement {
  async connectedCallback() {
    this.style.display = "contents";
    const isKept = (await persistenceAsked) || (await isPersistent());
    render(isKept ? nothing : ADVICE, this);
  }
}

class Library extends Board {
  persistent = true;
  /** @type {Head[]} */
  heads = [];
  /** @type {[Head | undefined, import("./store.js").Entry[]][]} */
  deleted = [];

  connectedCallback() {
    this.#then(() => {});
    onRestored(() => this.#then(() => {}));
  }

  /** @param {() => unknown} work */
  #then(work) {
    this.run("fights", async () => {
      await work();
      this.persistent = await isPersistent();
      this.heads = await listFights().catch(() => {
        throw new Error("This browser has blocked its storage, so fights can be played here but not kept.");
      });
    });
  }

  /** @param {HTMLInputElement} input */
  async #import(input) {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    try {
      const fight = await Fight.from(await readFile(file));
      await fight.save();
      if (fight.keeping !== "saved") throw new Error("Storage is full or blocked.");
    } catch (error) {
      throw new Error(`${file.name} was not imported. ${reasonOf(error)}`);
    }
  }

  /** @param {Head} head */
  async #export({ id }) {
    const [head, entries] = await readFight(id);
    if (head) exportFight({ ...head, entries, party: head.carry?.route });
  }

  /** @param {Head} head */
  async #delete({ id }) {
    const whole = await readFight(id);
    await deleteFight(id);
    this.deleted.push(whole);
  }

  async #restore() {
    const [head, entries = []] = this.deleted.at(-1) ?? [];
    if (head) await writeFight({ ...head, revision: 0 }, 0, entries);
    this.deleted.pop();
  }

  template() {
    const row = (/** @type {Head} */ head) =>
      html`<li><div><a href=${urlOf(head)}><b>${head.name}</b></a><small>${head.progress} · ${WHEN.format(Number(head.updated) || 0)}</small></div>
        <button type="button" aria-label="Export ${head.name}" @click=${() => this.#then(() => this.#export(head))}>Export</button>
        <button type="button" aria-label="Delete ${head.name}" @click=${() => this.#then(() => this.#delete(head))}>Delete</button></li>`;
    const [gone] = this.deleted.at(-1) ?? [];
    const chosen = (/** @type {Event} */ { target }) =>
      this.#then(() => this.#import(/** @type {HTMLInputElement} */ (target)));
    return html`<section class="panel" data-place="fights" tabindex="-1" aria-label="Your fights"><h2 class="heading">Your fights</h2>
      ${this.heads.length ? html`<ul class="choices">${this.heads.map(row)}</ul>` : html`<p class="aside">Fights that you start are kept here, in this browser.</p>`}
      ${
        gone
          ? html`<p class="actions" role="status">${gone.name} is deleted.
            <button type="button" @click=${() => this.#then(() => this.#restore())}>Undo</button></p>`
          : nothing
      }
      <div class="actions"><label class="button upload">Import a fight<input class="unseen" type="file" accept=".json" @change=${chosen}></label></div>
      ${this.outcome("fights")}${(this.heads.length || gone) && !this.persistent ? ADVICE : nothing}</section>`;
  }
}

customElements.define("ff-storage-advice", StorageAdvice);
customElements.define("ff-fights", Library);
