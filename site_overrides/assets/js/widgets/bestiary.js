/** @file The bestiary browser: filters, a sortable list, and on a wide screen the stat block beside it. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { runQuery } from "../bestiary-query.js";
import { counted } from "../counted.js";
import { onOwnChanged } from "../creations/store.js";
import { loadBestiary, loadStatBlock } from "../entries.js";
import { typedIn } from "../fields.js";
import { fillNumberFields } from "../number-fields.js";
import { onPinsChanged, pins, togglePin } from "../pins.js";
import { isTyping, ownIdOf, pageUrl, reasonOf } from "../site.js";
import { coverage, facetPanel } from "./bestiary-facets.js";
import { enterStep, keepPlace, recallPlace } from "./bestiary-place.js";
import { firstRow, foeTable, rowHeight } from "./bestiary-table.js";

const wide = matchMedia("(width >= 75rem)");

export class BestiaryBrowser extends HTMLElement {
  /** @type {import("../entries.js").Bestiary} */
  bestiary = { games: [], routes: [], names: [], folded: [], summaries: [], facets: [], moved: {} };
  query = new URLSearchParams();
  found = runQuery(this.bestiary, this.query);
  /** @type {string[]} The keys of the filters that are unfolded. */
  open = [];
  /** @type {Record<string, string>} What is typed to find a choice, by facet. */
  narrowed = {};
  first = 0;
  /** In pixels. */
  listWidth = 0;
  /** The route of the stat block beside the list. */
  shown = "";
  /** @type {unknown} */
  preview = nothing;
  filtersOpen = false;
  #lastEdit = "";

  async connectedCallback() {
    try {
      this.bestiary = await loadBestiary();
    } catch (error) {
      this.replaceChildren();
      render(
        html`<p class="refusal" role="alert">The bestiary could not load. ${reasonOf(error)} <a href=${location.href}>Try again</a></p>`,
        this,
      );
      return;
    }
    this.replaceChildren();
    const { games } = this.bestiary;
    const active = runQuery(this.bestiary, new URLSearchParams(location.search)).active.map((facet) => facet.key);
    this.open = [...new Set([...active, "game", ...(games.length === 1 ? games[0].columns.slice(0, 3) : [])])].slice(
      0,
      4,
    );
    addEventListener("popstate", () => {
      this.#lastEdit = "";
      this.keepPlace();
      this.read();
      this.returnToPlace();
    });
    addEventListener("pagehide", () => this.keepPlace());
    /* A phone may discard a hidden tab with no further event. */
    document.addEventListener("visibilitychange", () => this.keepPlace());
    addEventListener("scroll", () => this.follow(), { passive: true });
    addEventListener("keydown", (event) => this.onKey(event));
    wide.addEventListener("change", () => this.read());
    onPinsChanged(() => this.draw());
    onOwnChanged(async () => {
      this.bestiary = await loadBestiary();
      if (ownIdOf(this.shown)) this.shown = "";
      this.read();
    });
    this.read();
    this.fitColumns();
    new ResizeObserver(() => requestAnimationFrame(() => this.fitColumns())).observe(this);
    this.returnToPlace();
  }

  keepPlace() {
    keepPlace({ scroll: scrollY, open: this.open, narrowed: this.narrowed, filtersOpen: this.filtersOpen });
  }

  /** Goes to where the reader was in this step of history or, in a new one, to the chosen row. */
  returnToPlace() {
    enterStep();
    const place = recallPlace();
    if (place) {
      [this.open, this.narrowed, this.filtersOpen] = [place.open, place.narrowed, place.filtersOpen];
      this.draw();
      scrollTo(0, place.scroll);
    } else this.reveal(this.query.get("show") ?? "");
    this.follow();
  }

  /** @param {string} route */
  reveal(route) {
    const at = this.found.rows.indexOf(this.bestiary.routes.indexOf(route));
    if (at < 0) return;
    const drawn = this.querySelector(`tr[aria-rowindex="${at + 2}"]`)?.getBoundingClientRect().top;
    const top = drawn ?? (this.querySelector("tbody")?.getBoundingClientRect().top ?? 0) + at * rowHeight();
    scrollBy(0, Math.min(0, top - rowHeight()) + Math.max(0, top + 2 * rowHeight() - innerHeight));
  }

  fitColumns() {
    const width = this.querySelector(".tally")?.clientWidth ?? 0;
    if (width === this.listWidth) return;
    this.listWidth = width;
    this.draw();
  }

  read() {
    this.query = new URLSearchParams(location.search);
    this.found = runQuery(this.bestiary, this.query);
    const { routes } = this.bestiary;
    const asked = this.query.get("show") ?? "";
    const listed = asked && this.found.rows.includes(routes.indexOf(asked));
    this.show(wide.matches ? (listed ? asked : (routes[this.found.rows[0]] ?? "")) : "");
    this.draw();
  }

  /**
   * @param {(query: URLSearchParams) => void} edit
   * @param {string} [kind] Edits of one kind in a row, such as typing, are one step for the Back button.
   */
  change(edit, kind = "") {
    const query = new URLSearchParams(location.search);
    edit(query);
    const search = new URLSearchParams([...query].filter(([, value]) => value)).toString();
    const replace = kind === "show" || (kind && kind === this.#lastEdit);
    const url = search ? `?${search}` : location.pathname;
    if (replace) history.replaceState(history.state, "", url);
    else {
      this.keepPlace();
      history.pushState(null, "", url);
      enterStep();
    }
    this.#lastEdit = kind;
    this.read();
  }

  /** @param {string} route */
  async show(route) {
    if (route === this.shown) return;
    this.shown = route;
    const failed = (/** @type {unknown} */ error) =>
      html`<p class="refusal">This stat block could not load. ${reasonOf(error)}</p>`;
    const preview = route ? await loadStatBlock(route).catch(failed) : nothing;
    if (route !== this.shown) return;
    this.preview = preview;
    this.draw();
    this.querySelector(".preview")?.scrollTo(0, 0);
  }

  /**
   * @param {MouseEvent} event
   * @param {string} route
   */
  choose(event, route) {
    const again = route === this.query.get("show");
    if (!wide.matches || again || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.change((query) => query.set("show", route), "show");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.shown || isTyping(event) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (event.key === "p") togglePin(this.shown);
    const step = { j: 1, k: -1 }[event.key];
    if (!step) return;
    const { routes } = this.bestiary;
    const at = this.found.rows.indexOf(routes.indexOf(this.shown)) + step;
    if (!(at in this.found.rows)) return;
    this.change((query) => query.set("show", routes[this.found.rows[at]]), "show");
    this.reveal(this.shown);
  }

  follow() {
    const first = firstRow(this.querySelector("tbody"));
    if (first === this.first) return;
    /* Rows are redrawn in place, so the focus has to move with its entry. */
    const focused = this.querySelector("tbody :focus");
    const index = focused?.closest("tr")?.getAttribute("aria-rowindex");
    this.first = first;
    this.draw();
    const again = this.querySelector(`tr[aria-rowindex="${index}"] ${focused?.localName}`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  draw() {
    const { rows, active, forgiven } = this.found;
    const filtered = active.length > 0 || this.query.has("q");
    const clear = () =>
      this.change((query) => {
        for (const key of [...query.keys()]) if (key !== "sort") query.delete(key);
      });
    const filter = new URLSearchParams([...this.query].filter(([key]) => key !== "show"));
    const toggleFilters = () => {
      this.filtersOpen = !this.filtersOpen;
      this.draw();
    };
    render(
      html`<div class="finder">
          <input type="search" aria-label="Filter by name" placeholder="Filter by name" .value=${this.query.get("q") ?? ""}
            @input=${(/** @type {Event} */ event) => this.change((query) => query.set("q", typedIn(event)), "q")}>
          <button type="button" aria-expanded=${this.filtersOpen} @click=${toggleFilters}>Filters${active.length ? ` (${active.length})` : ""}</button>
          ${pins().length ? html`<a class="button" href=${pageUrl("compare")}>Compare ${pins().length} pinned</a>` : nothing}
        </div>
        <section class="facets ${this.filtersOpen ? "open" : ""}" aria-label="Filters">
          ${this.bestiary.facets.map((facet) => facetPanel(this, facet))}
        </section>
        <div>
          <div class="actions tally">
            <p role="status">${filtered ? `${rows.length} of ` : ""}${counted(filtered ? this.bestiary.routes.length : rows.length, "entry", "entries")}</p>
            ${wide.matches ? html`<small><kbd>j</kbd> <kbd>k</kbd> move, <kbd>p</kbd> pins</small>` : nothing}
            ${filtered ? html`<button type="button" class="quiet" @click=${clear}>Clear filters</button>` : nothing}
            ${rows.length ? html`<a class="button quiet" href=${pageUrl("print", { filter: filter.toString() })}>Print these</a>` : nothing}
          </div>
          ${active.map((facet) => coverage(this.bestiary, facet, `The ${facet.label} filter covers only`))}
          ${rows.length && forgiven ? html`<p class="near">No name has “${this.query.get("q")}”. These are close.</p>` : nothing}
          ${rows.length ? foeTable(this) : html`<p class="empty">Nothing matches. Take a filter off to see more.</p>`}
        </div>
        ${this.shown ? html`<section class="preview" aria-label="Stat block" tabindex="0">${this.preview}</section>` : nothing}`,
      this,
    );
    fillNumberFields(this);
  }
}

customElements.define("ff-bestiary", BestiaryBrowser);
