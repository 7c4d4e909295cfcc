/** @file What is needed now and then in a fight: newcomers, its end, and taking it elsewhere. */

import "./picker.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { pageUrl } from "../site.js";
import { copy, drawCopy } from "./copying.js";
import { exportFight } from "./files.js";
import { drawField, readFields } from "./forms.js";
import { linkOf } from "./handover.js";
import { SHORTCUTS } from "./keys.js";

const QUICK_FIELDS = [
  { name: "name", label: "Name", type: "text" },
  { name: "health", label: "Health", low: 1, required: true },
];

export class More {
  #isJoining = false;
  /** @type {import("./copying.js").Copy | null} */
  #copied = null;

  /** @param {import("./tracker.js").Tracker} tracker */
  constructor(tracker) {
    this.tracker = tracker;
  }

  /** A step has been taken or undone. */
  reset() {
    this.#copied = null;
  }

  /** @param {import("./fight.js").Fight} fight */
  #reinforcements(fight) {
    const { tracker } = this;
    if (!fight.screen.join) return nothing;
    const { label, action, fields } = fight.screen.join;
    const values = () => readFields(/** @type {Element} */ (tracker.querySelector(".joining")));
    const pick = (/** @type {CustomEvent} */ { detail: route }) =>
      tracker.run("join", () => tracker.add(route, values()));
    const quick = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const form = /** @type {Element} */ (event.currentTarget);
      tracker.press("join", async () => {
        const creature = await fight.quickCreature(readFields(form));
        await tracker.perform({ ...action, ...values(), creature: creature.route }, creature);
      });
    };
    const toggle = () => {
      this.#isJoining = true;
      tracker.draw();
    };
    return html`<details class="extra" data-place="join" @toggle=${toggle}><summary>${label}</summary>${
      this.#isJoining
        ? html`<form class="fields joining" @submit=${(/** @type {Event} */ event) => event.preventDefault()}>${fields.map((/** @type {any} */ field) => drawField(field))}</form>
          <form class="fields" aria-label="Quick creature" @submit=${quick}>${QUICK_FIELDS.map((field) => drawField(field))}<button>Add a quick creature</button></form>
          <ff-picker data-game=${fight.game} data-kinds=${tracker.dataset.kinds} .known=${fight.cast.filter(({ route, is_hero }) => !(is_hero || route.includes(":")))} @pick=${pick}></ff-picker>`
        : nothing
    }</details>`;
  }

  /** @param {import("./fight.js").Fight} fight */
  draw(fight) {
    const { tracker } = this;
    const copyLink = () =>
      tracker.press("more", async () => {
        this.#copied = await copy(await linkOf(fight));
      });
    const players = pageUrl(tracker.route("fight"), { players: fight.id });
    const show = (/** @type {Event} */ event) => window.open(players, "players", "popup") && event.preventDefault();
    return html`${tracker.controls("more", fight.screen.more)}${this.#reinforcements(fight)}
      <div class="actions options"><a class="button" href=${players} target="players" @click=${show}>Players' screen</a>
        <button type="button" @click=${copyLink}>Copy a link to this fight</button>
        <button type="button" @click=${() => exportFight(fight)}>Export this fight</button>
        <a class="button" href=${location.pathname}>All your fights</a></div>${drawCopy(this.#copied)}
      <p class="aside">The link and the file have the hidden numbers, so they are for the GM.</p>
      <details class="extra shortcuts"><summary>Keyboard shortcuts</summary>
        <dl>${SHORTCUTS.map(({ keys, does }) => html`<dt><kbd>${keys}</kbd></dt><dd>${does}</dd>`)}</dl></details>
      <ff-storage-advice></ff-storage-advice>`;
  }
}
