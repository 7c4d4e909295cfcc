/** @file Finds creatures to add: among the pins, by name, or by browsing the bestiary. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { asFraction } from "../bestiary-query.js";
import { onOwnChanged } from "../creations/store.js";
import { loadBestiary } from "../entries.js";
import { tellApart } from "../namesakes.js";
import { onPinsChanged, pins } from "../pins.js";
import { fold, pageUrl, reasonOf } from "../site.js";
import { routesIn } from "./links.js";

const PAGE = 8;

/** @typedef {{route: string, name: string, summary?: string, words?: string, label?: string}} Choice */

class Picker extends HTMLElement {
  /** @type {Choice[]} Offered first, and even when the bestiary cannot be loaded. */
  known = [];
  /** @type {Choice[]} */
  #all = [];
  /** @type {string[]} What was known at the last search. A row must not move from under a second click. */
  #first = [];
  #query = "";
  #shown = PAGE;
  #fault = "";
  /** @type {Map<string, number>} */
  #tally = new Map();

  /**
   * On a phone the groups are out of sight, so each row shows how many it has added.
   * @param {{creature: string, count?: number}[]} members
   */
  set members(members) {
    this.#tally = new Map();
    for (const member of members) {
      for (const [key, route] of routesIn(member)) {
        const count = key === "creature" ? (member.count ?? 1) : 1;
        this.#tally.set(route, (this.#tally.get(route) ?? 0) + count);
      }
    }
    this.#draw();
  }

  connectedCallback() {
    onOwnChanged(() => this.#list());
    onPinsChanged(() => this.#draw());
    this.#first = this.known.map(({ route }) => route);
    this.#draw();
    this.#list();
  }

  async #list() {
    try {
      this.#all = await this.#load();
    } catch (error) {
      this.#fault = `The bestiary could not be loaded. ${reasonOf(error)}`;
    }
    this.#draw();
  }

  async #load() {
    const { games, routes, names, summaries, facets } = await loadBestiary();
    /** @type {(key: string, row: number) => string} */
    const fact = (key, row) => {
      const facet = facets.find((each) => each.key === key);
      return facet?.values[facet.cells[row][0]] ?? "";
    };
    const { name: game, columns = [] } = games.find(({ id }) => id === this.dataset.game) ?? {};
    const ranges = facets.filter(({ key, type }) => type === "range" && columns.includes(key));
    /* The bestiary's numbers, such as a creature's cost, less those that its summary has. */
    const numbersOf = (/** @type {number} */ row) =>
      ranges.flatMap(({ label, cells }) =>
        cells[row] === null || ` ${fold(summaries[row])} `.includes(` ${fold(label)} `)
          ? []
          : `${label}\u00a0${asFraction(cells[row])}`,
      );
    const kinds = this.dataset.kinds?.split(",") ?? [];
    const choices = routes.flatMap((route, row) => {
      if (fact("game", row) !== game || !kinds.includes(fact("kind", row))) return [];
      const words = fold(`${names[row]} ${summaries[row]} ${fact("family", row)}`);
      return {
        route,
        name: names[row],
        summary: summaries[row],
        words,
        family: fact("family", row),
        numbers: numbersOf(row),
      };
    });
    const details = tellApart(
      choices.map(({ name, summary, family, route }) =>
        [summary, `${summary} · ${family}`, `${summary} · ${route}`].map((detail) => `${name}\n${detail}`),
      ),
    ).map((label) => label.slice(label.lastIndexOf("\n") + 1));
    const labels = tellApart(choices.map(({ name }, at) => [name, `${name} (${details[at]})`]));
    return choices.map((choice, at) => ({
      ...choice,
      summary: [details[at], ...choice.numbers].join(" · "),
      label: labels[at],
    }));
  }

  #matches() {
    const first = new Set([...pins(), ...this.#first]);
    const typed = fold(this.#query).split(" ");
    const fits = (/** @type {Choice} */ { words, name }) =>
      typed.every((word) => ` ${words ?? fold(name)} `.includes(/^\d+$/.test(word) ? ` ${word} ` : word));
    const found = (this.#all.length ? this.#all : this.known).filter(fits);
    return [...found.filter(({ route }) => first.has(route)), ...found.filter(({ route }) => !first.has(route))];
  }

  #draw() {
    const found = this.#matches();
    const search = (/** @type {Event} */ event) => {
      this.#query = /** @type {HTMLInputElement} */ (event.target).value;
      this.#first = this.known.map(({ route }) => route);
      this.#shown = PAGE;
      this.#draw();
    };
    const more = () => {
      this.#shown += 4 * PAGE;
      this.#draw();
    };
    const row = (/** @type {Choice} */ { route, name, summary, label = name }) =>
      html`<li><div><a href=${pageUrl(route)}><b>${name}</b></a><small>${pins().includes(route) ? "Pinned · " : ""}${summary}</small></div>
        ${this.#tally.has(route) ? html`<b class="tally">${this.#tally.get(route)} added</b>` : nothing}
        <button type="button" aria-label="Add ${label}" @click=${() => this.dispatchEvent(new CustomEvent("pick", { detail: route }))}>Add</button></li>`;
    render(
      html`<label class="field">Find by name, family, level or role<input type="search" autocomplete="off" @input=${search}></label>
        <ul class="choices">${found.slice(0, this.#shown).map(row)}</ul>
        ${found.length > this.#shown ? html`<button type="button" @click=${more}>Show more (${found.length - this.#shown} left)</button>` : nothing}
        ${this.#fault || (!found.length && this.#query) ? html`<p class="aside">${this.#fault || "Nothing matches that."}</p>` : nothing}`,
      this,
    );
  }
}

customElements.define("ff-picker", Picker);
