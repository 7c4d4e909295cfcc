/** @file The GM's side of the player view: which facts the characters have learned, and the link to share. */

import { html, nothing } from "../../vendor/lit-html.js";
import { Calculator } from "../calculator.js";
import { switchField } from "../fields.js";
import { pageUrl } from "../site.js";
import { recall, remember } from "../storage.js";
import { onStoredChange } from "../stored-changes.js";

class Reveal extends Calculator {
  /** @type {{view: string, hint: string}} */
  about = JSON.parse(this.dataset.about ?? "");
  copied = "";

  get #name() {
    return `revealed:${JSON.parse(this.dataset.inputs ?? "{}").creature}`;
  }

  connectedCallback() {
    super.connectedCallback();
    onStoredChange(this.#name, () => {
      this.inputs = { creature: this.inputs.creature, ...this.keptInputs() };
      this.copied = "";
      this.draw();
    });
  }

  /** @param {any} sheet */
  accepts(sheet) {
    return "facts" in sheet;
  }

  /** The ticks are kept in storage alone. A copy in the history would bring back old ones. */
  keptInputs() {
    const known = recall(this.#name);
    return Object.fromEntries((Array.isArray(known) ? known : []).map((key) => [`fact-${key}`, "1"]));
  }

  keepInputs() {}

  /** @returns {any[]} */
  get facts() {
    return this.sheet?.facts ?? [];
  }

  get known() {
    return this.facts.map(({ key }) => key).filter((key) => this.isOn(`fact-${key}`));
  }

  get link() {
    return pageUrl(this.about.view, {
      creature: this.inputs.creature,
      ...(this.known.length ? { known: this.known.join(".") } : {}),
    });
  }

  /** @param {Record<string, string>} changes */
  set(changes) {
    this.copied = "";
    const refreshed = super.set(changes);
    remember(this.#name, this.known);
    return refreshed;
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.link);
      this.copied = "Copied.";
    } catch {
      this.copied = `Copy this address: ${this.link}`;
    }
  }

  template() {
    if (!this.sheet) return nothing;
    return html`<div class="panel">
      <p>Players see only its name and description. ${this.about.hint}</p>
      <div class="actions">
        <a class="button" href=${this.link} target="_blank">Open player view</a>
        <button type="button" @click=${this.act(() => this.copy())}>Copy link</button>
        <small role="status">${this.copied}</small>
      </div>
      <details><summary>Facts revealed: ${this.known.length} of ${this.facts.length}</summary>
        <div>${this.facts.map(({ key, label, text }) => switchField(this, `fact-${key}`, html`<b>${label}:</b> ${text}`))}</div>
      </details>
    </div>`;
  }
}

customElements.define("ff-reveal", Reveal);
