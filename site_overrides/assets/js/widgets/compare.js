/** @file The pinned entries: a table of what differs between them, and their stat blocks side by side. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { loadBestiary, loadStatBlock } from "../entries.js";
import { onPinsChanged, pins, setPins } from "../pins.js";
import { pageUrl, reasonOf } from "../site.js";
import { cellText } from "./bestiary-table.js";

class Compare extends HTMLElement {
  /** @type {import("../entries.js").Bestiary | null} */
  bestiary = null;
  /** @type {Map<string, unknown>} */
  blocks = new Map();
  /** @type {readonly string[] | null} The pins before the last removal. */
  earlier = null;

  async connectedCallback() {
    this.bestiary = await loadBestiary().catch(() => null);
    this.replaceChildren();
    onPinsChanged(() => this.load());
    this.load();
  }

  async load() {
    const failed = (/** @type {string} */ route, /** @type {unknown} */ error) =>
      html`<p class="refusal">“${route}” could not load. ${reasonOf(error)}</p>`;
    this.draw();
    for (const route of pins().filter((each) => !this.blocks.has(each))) {
      this.blocks.set(route, await loadStatBlock(route).catch((error) => failed(route, error)));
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

  differences() {
    const { routes = [], names = [], facets = [] } = this.bestiary ?? {};
    const rows = pins()
      .map((route) => routes.indexOf(route))
      .filter((row) => row >= 0);
    const differing = facets.filter((facet) => new Set(rows.map((row) => cellText(facet, row))).size > 1);
    if (!differing.length) return nothing;
    return html`<details class="note"><summary>What differs</summary><div class="scroll" tabindex="0"><table>
      <thead><tr><td></td>${rows.map((row) => html`<th scope="col">${names[row]}</th>`)}</tr></thead>
      <tbody>${differing.map(
        (facet) =>
          html`<tr><th scope="row">${facet.label}</th>${rows.map((row) => html`<td>${cellText(facet, row) || "–"}</td>`)}</tr>`,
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
        ${pins().length ? this.differences() : html`<p class="empty">Nothing is pinned. Pin creatures in the bestiary or on their pages.</p>`}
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
