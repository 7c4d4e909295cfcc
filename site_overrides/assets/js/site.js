/** @file Where things are in this site, which may be served under any path. */

const page = document.documentElement;

export const ROOT = new URL(page.dataset.root ?? "./", location.href);
export const ASSETS = new URL("../", import.meta.url);

/** @param {string} path A path from the site's root, not yet encoded. */
export const fileUrl = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), ROOT).href;

export const WORKSHOP = page.dataset.workshop ?? "workshop";

/**
 * @param {string} route
 * @returns {string | undefined} The id of the reader's own entry that a route names, if it names one.
 */
export const ownIdOf = (route) => route.match(/^~\/(\w+)/)?.[1];

/**
 * @param {string} route A page's place, such as `goblins/goblin-sniper`. It may end in a query, such as `?level=4`.
 * @param {Record<string, string>} [query]
 * @returns {string}
 */
export function pageUrl(route, query = {}) {
  const own = ownIdOf(route);
  if (own) return pageUrl(WORKSHOP, { own });
  /* In someone else's site, its own pages are known by their URLs, and ours make way for them. */
  if (route.startsWith("@/")) return ROOT + route.slice(2);
  const ending = "flatUrls" in page.dataset ? ".html" : "/";
  const [named, written] = route.split("?");
  const path = named && page.dataset.moved?.split(" ").includes(named) ? `foefolio-${named}` : named;
  const search = new URLSearchParams([...new URLSearchParams(written), ...new URLSearchParams(query)]).toString();
  return (path ? fileUrl(path + ending) : ROOT.href) + (search && `?${search}`);
}

/** @type {Map<string, Promise<string>>} */
const loaded = new Map();

/**
 * Fetches a file once. A failure is not remembered, so that it can be tried again.
 * @param {string} url
 * @returns {Promise<string>}
 */
export function loadText(url) {
  let text = loaded.get(url);
  if (!text) {
    text = fetch(url).then(
      (response) => {
        if (response.ok) return response.text();
        throw new Error(
          response.status === 404 ? "It is not on this site." : `The server answered ${response.status}.`,
        );
      },
      () => Promise.reject(new Error("There is no connection, and it has not been saved for offline use.")),
    );
    text.catch(() => loaded.delete(url));
    loaded.set(url, text);
  }
  return text;
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export const loadJson = async (path) => JSON.parse(await loadText(fileUrl(path)));

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Makes the links in HTML that was written for another page of this site work on this one.
 * @param {ParentNode} fragment
 * @param {string | URL} from
 */
export function rebase(fragment, from) {
  for (const element of fragment.querySelectorAll("[href], [src]")) {
    const name = element.hasAttribute("href") ? "href" : "src";
    const address = element.getAttribute(name) ?? "";
    element.setAttribute(name, ownIdOf(address) ? pageUrl(address) : new URL(address, from).href);
  }
  for (const image of fragment.querySelectorAll("img")) {
    image.srcset &&= image.srcset.replace(/[^\s,]+(?= \d+w)/g, (address) => new URL(address, from).href);
  }
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null} The element that the event came from, or the nearest around it, that matches.
 */
export const targetOf = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/** @param {KeyboardEvent} event */
export const isTyping = (event) =>
  Boolean(targetOf(event, "input:not([type=checkbox]), textarea, select, [contenteditable]"));

/** @type {Record<string, string>} The letters that are not an accent on another. */
const LATIN = { æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", þ: "th", ı: "i", ß: "ss" };

/**
 * Text as search compares it: without accents, capitals or punctuation.
 * @param {string} text
 */
export const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['’]/g, "")
    .replace(/[æœøđðłþıß]/g, (letter) => LATIN[letter])
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
