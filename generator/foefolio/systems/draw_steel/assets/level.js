/** @file The Level choice on a creature's page, which the address keeps as `?level=4`. */

import { make } from "../../js/dom.js";
import { notify } from "../../js/notices.js";
import { pageUrl, reasonOf, WORKSHOP } from "../../js/site.js";

const MOST = 20;

class Level extends HTMLElement {
  route = this.dataset.route ?? "";
  own = this.dataset.level ?? "";
  shown = this.own;
  select = /** @type {HTMLSelectElement} */ (this.querySelector("select"));
  /** The stat block as it is written, before any roll, edge or captain has changed it. */
  written = this.block.cloneNode(true);

  get block() {
    return /** @type {Element} */ (document.querySelector(".subject > .block"));
  }

  connectedCallback() {
    this.select.addEventListener("change", () => this.#choose(this.select.value));
    const asked = new URLSearchParams(location.search).get("level") ?? this.select.value;
    if (asked === this.own) return;
    if (!/^\d+$/.test(asked) || Number(asked) > MOST) {
      notify("level", `The address must give a level from 0 to ${MOST}, so this is level ${this.own}.`);
      return;
    }
    const level = String(Number(asked));
    if (![...this.select.options].some(({ value }) => value === level)) this.select.append(make("option", {}, level));
    this.select.value = level;
    this.#choose(level);
  }

  /** @param {string} level */
  async #choose(level) {
    this.block.setAttribute("aria-busy", "true");
    try {
      const { sheetAt, showMalice, showRescaled } = await import("./rescaled.js");
      const sheet = await sheetAt(this.route, level);
      if (level !== this.select.value) return;
      this.#show(sheet, showRescaled);
      await Promise.all([showMalice(sheet, () => Number(this.shown)), this.#tellSquad(sheet)]);
    } catch (error) {
      this.select.value = this.shown;
      notify("level", `Level ${level} cannot be shown. ${reasonOf(error)}`);
    }
    this.block.removeAttribute("aria-busy");
  }

  /**
   * @param {any} sheet
   * @param {typeof import("./rescaled.js").showRescaled} showRescaled
   */
  #show(sheet, showRescaled) {
    const block = /** @type {Element} */ (this.written.cloneNode(true));
    for (const edges of block.querySelectorAll("draw-steel-edges")) edges.replaceChildren();
    this.shown = String(sheet.level);
    const url = new URL(location.href);
    url.searchParams.delete("level");
    if (this.shown !== this.own) {
      url.searchParams.set("level", this.shown);
      showRescaled(block, sheet, this.own);
    }
    this.block.replaceWith(block);
    history.replaceState(history.state, "", url);
    const of = this.shown === this.own ? this.route : `${this.route}?level=${this.shown}`;
    block.querySelector("[data-enlist]")?.setAttribute("data-enlist", of);
    this.parentElement?.querySelector("a[href*='?of=']")?.setAttribute("href", pageUrl("print", { of }));
    const variant = { from: this.route, as: "variant", ...(this.shown !== this.own && { level: this.shown }) };
    for (const link of document.querySelectorAll(".remake a[href*='as=variant']"))
      link.setAttribute("href", pageUrl(WORKSHOP, variant));
  }

  /** @param {any} sheet */
  async #tellSquad(sheet) {
    const squad = /** @type {import("./squad.js").Squad | null} */ (document.querySelector("draw-steel-squad"));
    if (!squad) return;
    await customElements.whenDefined(squad.localName);
    await squad.useSheet(sheet);
  }
}

customElements.define("draw-steel-level", Level);
