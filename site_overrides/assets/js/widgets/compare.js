/** @file The pinned entries: a table of their numbers and of what differs, and their stat blocks side by side. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { onOwnChanged } from "../creations/store.js";
import { loadBestiary, loadStatBlock } from "../entries.js";
import { onPinsChanged, pins, setPins } from "../pins.js";
import { ownIdOf, pageUrl, reasonOf } from "../site.js";
import { compareRows, readFacts } from "./compare-rows.js";

class Compare extends HTMLElement {
  /** @type {import("../entries.js").Bestiary | null} */
  bestiary = null;
  /** @type {Map<string, unknown>} */
  blocks = new Map();
  /** @type {Map<string, import("./compare-rows.js").Facts>} Read before a roll can add to a stat block. */
  facts = new Map();
  /** @type {readonly string[] | null} The pins before the last removal. */
  earlier = null;

  async connectedCallback() {
    this.bestiary = await loadBestiary().catch(() => null);
    this.replaceChildren();
    onPinsChanged(() => this.load());
    onOwnChanged(async () => {
      this.bestiary = await loadBestiary().catch(() => this.bestiary);
      for (const route of [...this.blocks.keys()].filter(ownIdOf)) this.blocks.delete(route);
      this.load();
    });
    this.load();
  }

  async load() {
    const failed = (/** @type {string} */ route, /** @type {unknown} */ error) =>
      html`<p class="refusal">“${route}” could not load. ${reasonOf(error)}</p>`;
    this.draw();
    for (const route of pins().filter((each) => !this.blocks.has(each))) {
      const block = await loadStatBlock(route).catch((error) => failed(route, error));
      this.blocks.set(route, block);
      if (block instanceof Element) this.facts.set(route, readFacts(block));
      this.draw();
    }
  }

  /**
   * @param {readonly string[]} next
   * @param {readonly string[] | null} [earlier]
   */
  repin(next, earlier = pins()) {
    this.earlier = earlier;
    setPins(next);
  }

  table() {
    const { routes = [], names = [], summaries = [], facets = [] } = this.bestiary ?? {};
    const entries = pins().flatMap((route) => {
      const [row, facts] = [routes.indexOf(route), this.facts.get(route)];
      return row >= 0 && facts ? [{ row, facts }] : [];
    });
    if (entries.length < 2) return nothing;
    return html`<details class="note compared" open><summary>Their numbers, and what differs</summary><div class="scroll" tabindex="0"><table>
      <thead><tr><td></td>${entries.map(({ row }) => html`<th scope="col">${names[row]} <small>${summaries[row]}</small></th>`)}</tr></thead>
      <tbody>${compareRows(facets, entries).map(
        ({ label, cells, alike }) =>
          html`<tr class=${alike ? "alike" : ""}><th scope="row">${label}</th>${cells.map((cell) => html`<td>${cell || "–"}</td>`)}</tr>`,
      )}</tbody>
    </table></div></details>`;
  }

  draw() {
    const { earlier } = this;
    const pinned = new URLSearchParams(pins().map((route) => ["of", route]));
    render(
      html`<div class="actions">
          <a class="button" href=${pageUrl("bestiary")}>Pin more</a>
          ${pins().length ? html`<a class="button" href="${pageUrl("print")}?${pinned}">Print these</a>` : nothing}
          <button type="button" ?disabled=${!pins().length} @click=${() => this.repin([])}>Unpin all</button>
          ${earlier ? html`<button type="button" @click=${() => this.repin(earlier, null)}>Undo</button>` : nothing}
        </div>
        ${pins().length ? this.table() : html`<p class="empty">Nothing is pinned. Pin creatures in the bestiary or on their pages.</p>`}
        <div class="side-by-side">${pins().map(
          (route) => html`<div>
            <button type="button" class="quiet" @click=${() => this.repin(pins().filter((each) => each !== route))}>Unpin</button>
            ${this.blocks.get(route) ?? html`<p class="waiting">Loading…</p>`}
          </div>`,
        )}</div>`,
      this,
    );
  }
}

customElements.define("ff-compare", Compare);
