/** @file The search box: names first, then the bestiary's filters, then Pagefind's full text. */

import { html, nothing, render } from "../vendor/lit-html.js";
import { counted } from "./counted.js";
import { ownNames } from "./creations/playing.js";
import { onOwnChanged } from "./creations/store.js";
import { make } from "./dom.js";
import { findFilters } from "./filter-search.js";
import { findNames, readNames } from "./name-search.js";
import { loadJson, pageUrl, reasonOf } from "./site.js";
import { fetchPages, searchText } from "./text-search.js";

/** @typedef {{name: string, url: string, detail: unknown}} Hit */
/** @typedef {{name: string, more: () => unknown}} Offer The last option of a list that is cut short. */

const FIRST_NAMES = 12;
const FIRST_PAGES = 8;
/** How many more of either are shown at a time. */
const MORE = 100;
const PAUSE_MS = 150;
const NO_FULL_TEXT = "Full-text search could not load. To have it offline, save the whole site.";

const dialog = make("dialog", { class: "search", "aria-label": "Search" });
document.body.append(dialog);
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

/** @type {import("./name-search.js").Name[] | undefined} */
let names;
let query = "";
let status = "";
let chosen = 0;
/** @type {Hit[]} */
let byName = [];
/** @type {Hit[]} */
let byFilter = [];
/** @type {Hit[]} */
let byText = [];
/** @type {import("./text-search.js").Result[]} Every page that matches. `byText` has those that are fetched. */
let results = [];
let namesShown = FIRST_NAMES;
let namesFound = Promise.resolve();
let allFound = Promise.resolve();

onOwnChanged(() => {
  names = undefined;
  if (query) search(query);
});

/**
 * @param {number} left
 * @param {string} noun
 * @param {() => unknown} more
 * @returns {Offer[]}
 */
function offer(left, noun, more) {
  const name = left > MORE ? `Show ${MORE} more ${noun}s` : `Show ${counted(left, `more ${noun}`)}`;
  return left > 0 ? [{ name, more }] : [];
}

/** @returns {{title: string, count: string, options: (Hit | Offer)[]}[]} */
function groups() {
  const named = byName.slice(0, namesShown);
  const urls = new Set(named.map((hit) => hit.url));
  const pages = byText.filter((page) => !urls.has(page.url));
  const above = byText.length - pages.length;
  /** @type {(shown: number, total: number, noun: string) => string} */
  const share = (shown, total, noun) => (shown < total ? `${shown} of ` : "") + counted(total, noun);
  return [
    {
      title: "Names",
      count: share(named.length, byName.length, "name"),
      options: [...named, ...offer(byName.length - named.length, "name", showMoreNames)],
    },
    { title: "Filters", count: "", options: byFilter },
    {
      title: "In the text",
      count: share(byText.length, results.length, "page") + (above ? `, ${above} listed above` : ""),
      options: [...pages, ...offer(results.length - byText.length, "page", showMorePages)],
    },
  ];
}

const hits = () => groups().flatMap((group) => group.options);

function totals() {
  const found = [
    byName.length && counted(byName.length, "name"),
    byFilter.length && counted(byFilter.length, "filter"),
    results.length && counted(results.length, "page"),
  ].filter(Boolean);
  return found.length
    ? `Found ${found.join(", ")}.`
    : `Nothing matches “${query}”. Try fewer words, or filter the bestiary.`;
}

function showMoreNames() {
  namesShown += MORE;
}

async function showMorePages() {
  const asked = results;
  status = "Loading more pages…";
  draw();
  const pages = await fetchPages(asked, byText.length + MORE).catch(() => null);
  if (asked !== results) return;
  byText = pages ?? byText;
  status = pages ? totals() : NO_FULL_TEXT;
}

/**
 * @param {string} typed What the reader has typed already.
 * @param {boolean} [entered] Whether they have pressed Enter too.
 */
export function openSearch(typed, entered = false) {
  if (typed || !query) search(typed);
  if (!dialog.open) dialog.showModal();
  if (!typed) dialog.querySelector("input")?.select();
  if (entered) dialog.querySelector("form")?.requestSubmit();
}

/** @param {string} text */
function search(text) {
  query = text;
  chosen = 0;
  byFilter = [];
  byText = [];
  results = [];
  namesShown = FIRST_NAMES;
  status = text.trim() ? "Searching…" : "Type the name of a creature, an ability or a rule, or any words.";
  draw();
  namesFound = searchNames(text);
  allFound = namesFound.then(() => addFullText(text));
}

/** @param {string} text */
async function addFullText(text) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (query !== text || !text.trim()) return;
  const [filters, found] = await Promise.all([
    findFilters(text).catch(() => []),
    searchText(text, FIRST_PAGES).catch(() => null),
  ]);
  if (query !== text) return;
  byFilter = filters;
  results = found?.results ?? [];
  byText = found?.first ?? [];
  status = found ? totals() : NO_FULL_TEXT;
  draw();
}

/** @param {string} text */
async function searchNames(text) {
  try {
    names ??= readNames([...(await ownNames()), ...(await loadJson("data/names.json"))]);
  } catch (error) {
    status = `The list of names could not load. ${reasonOf(error)}`;
  }
  if (query !== text) return;
  byName = findNames(names ?? [], text).map(({ name, route, anchor, detail }) => ({
    name,
    detail,
    url: pageUrl(route) + (anchor && `#${anchor}`),
  }));
  draw();
}

/** @param {KeyboardEvent} event */
function move(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const count = hits().length;
  if (!step || !count || event.isComposing) return;
  event.preventDefault();
  chosen = (chosen + step + count) % count;
  drawChosen();
}

function drawChosen() {
  draw();
  dialog.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
}

/**
 * The first of the new hits takes the offer's place, and so is the chosen one.
 * @param {Offer} offer
 * @param {number} at
 */
async function accept(offer, at) {
  chosen = at;
  dialog.querySelector("input")?.focus();
  await offer.more();
  chosen = Math.max(0, Math.min(chosen, hits().length - 1));
  drawChosen();
}

/** @param {Event} event */
async function go(event) {
  event.preventDefault();
  await namesFound;
  if (!byName.length) await allFound;
  const hit = hits()[chosen];
  if (!hit) return;
  if ("more" in hit) return accept(hit, chosen);
  dialog.close();
  location.assign(hit.url);
}

/**
 * @param {Hit | Offer} hit
 * @param {number} at
 */
const option = (hit, at) =>
  "more" in hit
    ? html`<div role="option" class="more" id="_hit-${at}" aria-selected=${at === chosen} @click=${() => accept(hit, at)}>${hit.name}</div>`
    : html`<a role="option" id="_hit-${at}" href=${hit.url} tabindex="-1" aria-selected=${at === chosen}
        @click=${() => dialog.close()}><b>${hit.name}</b> <small>${hit.detail}</small></a>`;

function draw() {
  let drawn = 0;
  const lists = groups()
    .filter(({ options }) => options.length)
    .map(
      ({ title, count, options }) => html`<div role="group" aria-label=${title}>
        <p class="label" aria-hidden="true">${title} <span>${count}</span></p>
        ${options.map((hit) => option(hit, drawn++))}
      </div>`,
    );
  const any = drawn > 0;
  render(
    html`<form role="search" @submit=${go}>
        <input type="text" role="combobox" aria-label="Search" placeholder="Search" autocomplete="off" autocapitalize="off"
          spellcheck="false" enterkeyhint="go" aria-controls="_hits" aria-expanded=${any}
          aria-activedescendant=${any ? `_hit-${chosen}` : nothing} .value=${query} @keydown=${move}
          @input=${(/** @type {any} */ event) => search(event.target.value)}>
        <button type="button" class="quiet square" aria-label="Close" @click=${() => dialog.close()}>×</button>
      </form>
      <div class="hits" id="_hits" role="listbox" aria-label="Results" ?hidden=${!any}>
        ${lists}
      </div>
      <p role="status">${status}</p>`,
    dialog,
  );
}
