/** @file What players see of a foe: its name, its description, and the facts that the link reveals. */

import { html, nothing } from "../../vendor/lit-html.js";
import { Calculator } from "../calculator.js";
import { fileUrl } from "../site.js";

class PlayerView extends Calculator {
  /** @param {any} sheet */
  accepts(sheet) {
    return "facts" in sheet;
  }

  answered() {
    if (this.sheet) document.title = this.sheet.name;
  }

  template() {
    if (!this.sheet) {
      return html`<h1>Player view</h1>${this.inputs.creature ? nothing : html`<p class="empty">Ask your GM for a link to a creature.</p>`}`;
    }
    const { name, description, image, image_alt, image_credit, facts } = this.sheet;
    const keys = (this.inputs.known ?? "").split(".");
    const known = /** @type {any[]} */ (facts).filter(({ key }) => keys.includes(key));
    return html`<article class="block known">
      ${image ? html`<img src=${fileUrl(image)} alt=${image_alt}>` : nothing}
      ${image && image_credit ? html`<p class="credit">${image_credit}</p>` : nothing}
      <h1>${name}</h1>
      ${description.split("\n").map((/** @type {string} */ paragraph) => html`<p>${paragraph}</p>`)}
      ${
        known.length
          ? html`<h2 class="label">What you know</h2><ul class="points">${known.map(({ label, text }) => html`<li><b>${label}:</b> ${text}</li>`)}</ul>`
          : nothing
      }
    </article>`;
  }
}

customElements.define("ff-player-view", PlayerView);
