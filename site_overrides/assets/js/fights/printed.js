/** @file A foe's stat block from its own page, whose dice roll without the engine. */

import { html, nothing } from "../../vendor/lit-html.js";
import { loadStatBlock } from "../entries.js";
import { reasonOf } from "../site.js";

/** A quick creature has no page, and one at another level has other numbers than its page. */
const UNLIKE_A_PAGE = /[:?]/;

export class Printed {
  /** @type {Map<string, unknown>} By route: its stat block, or what stands in for that. */
  #blocks = new Map();
  /** Whether the GM has it open. It then stays, even once the engine is ready. */
  isOpen = false;

  /** @param {() => void} draw */
  constructor(draw) {
    this.redraw = draw;
  }

  /** @param {string} route */
  #blockOf(route) {
    if (!this.#blocks.has(route)) {
      this.#blocks.set(route, html`<p class="waiting">Loading the stat block…</p>`);
      loadStatBlock(route)
        .catch((error) => html`<p class="refusal">Its page could not be loaded. ${reasonOf(error)}</p>`)
        .then((block) => this.#blocks.set(route, block))
        .then(this.redraw);
    }
    return this.#blocks.get(route);
  }

  /**
   * @param {{route?: string, is_hero?: boolean, facts?: unknown, controls?: unknown}} card
   * @param {boolean} isOffered
   */
  draw({ route, is_hero: isHero, facts, controls }, isOffered) {
    if (!route || isHero || UNLIKE_A_PAGE.test(route) || !(isOffered || this.isOpen)) return nothing;
    const isOpen = this.isOpen || (isOffered && !(facts || controls));
    const toggle = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.isOpen = !this.isOpen;
      this.redraw();
    };
    const keepOpen = () => {
      this.isOpen = true;
    };
    return html`<details class="extra printed" ?open=${isOpen}><summary @click=${toggle}>Roll from its stat block</summary>
      <div @click=${keepOpen}><p class="aside">These dice roll at once, as they are written, and change nothing in the fight.</p>
        ${isOpen ? this.#blockOf(route) : nothing}</div></details>`;
  }
}
