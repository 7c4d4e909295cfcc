/** @file The search box: names first, then the bestiary's filters, then Pagefind's full text. */

import { html, nothing, render } from "../vendor/lit-html.js";
import { make } from "./dom.js";
import { findFilters } from "./filter-search.js";
import { findNames, readNames } from "./name-search.js";
import { fileUrl, fold, loadJson, pageUrl, ROOT, reasonOf } from "./site.js";

/** @typedef {{name: string, url: string, detail: unknown}} Hit */

const MOST_NAMES = 12;
const MOST_PAGES = 8;
const STEM_LENGTH = 4;
const PAUSE_MS = 150;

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
let namesFound = Promise.resolve();
let allFound = Promise.resolve();

const hits = () => [...byName, ...byFilter, ...byText];

/** @param {string} typed What the reader has typed already. */
export function openSearch(typed) {
  if (typed || !query) search(typed);
  if (!dialog.open) dialog.showModal();
  if (!typed) dialog.querySelector("input")?.select();
}

/** @param {string} text */
function search(text) {
  query = text;
  chosen = 0;
  byFilter = [];
  byText = [];
  status = text.trim() ? "Searching…" : "Type the name of a creature, an ability or a rule, or any words.";
  draw();
  namesFound = searchNames(text);
  allFound = namesFound.then(() => addFullText(text));
}

/** @param {string} text */
async function addFullText(text) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (query !== text || !text.trim()) return;
  const [filters, pages] = await Promise.all([findFilters(text).catch(() => []), searchText(text).catch(() => null)]);
  if (query !== text) return;
  byFilter = filters;
  byText = (pages ?? []).filter((page) => !byName.some((hit) => hit.url === page.url));
  const count = hits().length;
  if (!pages) status = "Full-text search could not load. To have it offline, save the whole site.";
  else status = count ? `${count} shown.` : `Nothing matches “${text}”. Try fewer words, or filter the bestiary.`;
  draw();
}

/** @param {string} text */
async function searchNames(text) {
  try {
    names ??= readNames(await loadJson("data/names.json"));
  } catch (error) {
    status = `The list of names could not load. ${reasonOf(error)}`;
  }
  if (query !== text) return;
  byName = findNames(names ?? [], text, MOST_NAMES).map(({ name, route, anchor, detail }) => ({
    name,
    detail,
    url: pageUrl(route) + (anchor && `#${anchor}`),
  }));
  draw();
}

/**
 * @param {string} text
 * @returns {Promise<Hit[]>}
 */
async function searchText(text) {
  const pagefind = await import(fileUrl("pagefind/pagefind.js"));
  await pagefind.options({ baseUrl: ROOT.pathname, excerptLength: 22 });
  const { results } = await pagefind.search(text);
  const pages = await Promise.all(results.slice(0, MOST_PAGES).map((/** @type {any} */ result) => result.data()));
  /* For a word that it lacks, Pagefind falls back on any word that starts it, such as the x of "5 x 1". */
  const stems = fold(text)
    .split(" ")
    .map((word) => word.slice(0, STEM_LENGTH));
  const isHit = (/** @type {any} */ page) =>
    stems.every((stem) => fold(`${page.meta.title} ${page.content}`).includes(stem));
  return pages.filter(isHit).map((page) => ({
    name: page.meta.title,
    url: new URL(page.url, ROOT).href,
    detail: marked(page.excerpt),
  }));
}

/**
 * An excerpt with its matches marked. It is parsed where nothing can run, and only its text is kept.
 * @param {string} excerpt
 */
function marked(excerpt) {
  const { childNodes } = new DOMParser().parseFromString(excerpt, "text/html").body;
  return [...childNodes].map((node) =>
    node.nodeName === "MARK" ? html`<mark>${node.textContent}</mark>` : node.textContent,
  );
}

/** @param {KeyboardEvent} event */
function move(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const count = hits().length;
  if (!step || !count) return;
  event.preventDefault();
  chosen = (chosen + step + count) % count;
  draw();
  dialog.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
}

/** @param {Event} event */
async function go(event) {
  event.preventDefault();
  await namesFound;
  if (!byName.length) await allFound;
  const hit = hits()[chosen];
  if (!hit) return;
  dialog.close();
  location.assign(hit.url);
}

/**
 * @param {string} title
 * @param {Hit[]} found
 * @param {number} first
 */
const group = (title, found, first) =>
  found.length
    ? html`<div role="group" aria-label=${title}>
        <p class="label" aria-hidden="true">${title}</p>
        ${found.map(
          (hit, index) => html`<a role="option" id="_hit-${first + index}" href=${hit.url} tabindex="-1"
            aria-selected=${first + index === chosen} @click=${() => dialog.close()}><b>${hit.name}</b> <small>${hit.detail}</small></a>`,
        )}
      </div>`
    : nothing;

function draw() {
  const any = hits().length > 0;
  render(
    html`<form role="search" @submit=${go}>
        <input type="text" role="combobox" aria-label="Search" placeholder="Search" autocomplete="off" autocapitalize="off"
          spellcheck="false" enterkeyhint="go" aria-controls="_hits" aria-expanded=${any}
          aria-activedescendant=${any ? `_hit-${chosen}` : nothing} .value=${query} @keydown=${move}
          @input=${(/** @type {any} */ event) => search(event.target.value)}>
        <button type="button" class="quiet square" aria-label="Close" @click=${() => dialog.close()}>×</button>
      </form>
      <div class="hits" id="_hits" role="listbox" aria-label="Results" ?hidden=${!any}>
        ${group("Names", byName, 0)}${group("Filters", byFilter, byName.length)}
        ${group("In the text", byText, byName.length + byFilter.length)}
      </div>
      <p role="status">${status}</p>`,
    dialog,
  );
}
