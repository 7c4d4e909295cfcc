/** @file What is shown of a creation before the compiler has started: from the build, the last visit or a link. */

import { compiledOf } from "../creations/store.js";
import { loadJson, loadText, pageUrl } from "../site.js";

/** @typedef {import("../creations/store.js").Creation} Creation */
/** @typedef {import("../creations/store.js").Look} Look */
/** @typedef {Partial<Creation> & {look?: Look}} Opening */

const SVG = "http://www.w3.org/2000/svg";
const TAGS =
  `a abbr article b blockquote br button caption circle code dd del details div dl dt em h1 h2 h3 h4 h5 h6 header hr
  i li ol p path pre rect s section small span strong sub summary sup svg table tbody td th thead tr ul`.split(/\s+/);
const ATTRIBUTES = "class data-system colspan rowspan aria-hidden viewBox d cx cy r x y rx width height".split(" ");

/**
 * As site/workshop/first_looks.py makes it.
 * @param {string} game
 */
export const loadForms = (game) => loadJson(`data/workshop/forms/${game}.json`);

/**
 * @param {Look["form"]} form
 * @returns {Promise<any>} Nothing if the site has none, or it cannot be loaded.
 */
export const schemaOf = ({ game, kind, is_variant }) =>
  loadForms(game)
    .then((kinds) => kinds[kind][is_variant ? "variant_schema" : "schema"])
    .catch(() => {});

/**
 * The stat block in some markup, made again of harmless elements alone. It has no link, picture or roll.
 * @param {string} markup It may be anyone's.
 * @returns {string} Nothing if it has none.
 */
export function inertBlock(markup) {
  /** @type {(node: Node) => (Node | string)[]} */
  function copied(node) {
    if (node instanceof Text) return [node.data.replace(/\s*\n\s*/g, "\n")];
    if (!(node instanceof Element && TAGS.includes(node.localName)) || node.matches(".remake")) return [];
    const copy =
      node.namespaceURI === SVG
        ? document.createElementNS(SVG, node.localName)
        : document.createElement(node.localName);
    for (const { name, value } of node.attributes) if (ATTRIBUTES.includes(name)) copy.setAttribute(name, value);
    if (copy instanceof HTMLButtonElement) copy.disabled = true;
    copy.append(...[...node.childNodes].flatMap(copied));
    return [copy];
  }
  const subject = new DOMParser().parseFromString(markup, "text/html").querySelector("div.subject");
  const [block] = subject ? copied(subject) : [];
  return block instanceof Element ? block.outerHTML : "";
}

/**
 * A change to one of the site's entries, or a variant of it.
 * @param {string} route
 * @param {URLSearchParams} query
 * @returns {Promise<Opening>}
 */
export async function fromEntry(route, query) {
  const [entry, markup] = await Promise.all([
    loadJson(`data/workshop/entries/${route}.json`),
    loadText(pageUrl(route)).catch(() => ""),
  ]);
  const { path, folder, text, variant } = entry;
  if (query.get("as") !== "variant")
    return { text, folder, replaces: path, look: { ...entry.look, page: inertBlock(markup) } };
  const adjusted = Object.fromEntries([...query].filter(([name]) => !["from", "as"].includes(name)));
  if (!Object.keys(adjusted).length)
    return { text: variant.text, folder, look: { ...variant.look, page: inertBlock(markup) } };
  const waiting = { base: variant.text, look: variant.look, start: { route, query: adjusted }, edits: [] };
  return { text: variant.text, folder, waiting };
}

/**
 * A new creation. Numbers that the formulas have yet to work out are left blank.
 * @param {{game: string, kind: string, written: Record<string, string>, blank: boolean}} start
 * @returns {Promise<Opening>}
 */
export async function fromNothing(start) {
  const { blank, example } = (await loadForms(start.game))[start.kind];
  const isUsual =
    example && !start.blank && Object.entries(start.written).every(([name, value]) => name === "name" || !value);
  const empty = {
    form: { game: start.game, kind: start.kind, is_variant: false },
    values: { pairs: [] },
    inherited: null,
  };
  const { text, look } = isUsual ? example : { text: blank, look: empty };
  return { text, name: start.written.name, waiting: { base: text, look, start, edits: [] } };
}

/**
 * @param {Creation} made
 * @returns {Promise<Look | undefined>} How it was when it was last checked, unless it has changed since.
 */
export async function lastLook(made) {
  const last = await compiledOf(made.id);
  return last?.text === made.text && last.look ? { ...last.look, page: last.playable?.page } : undefined;
}
