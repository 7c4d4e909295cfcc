/** @file Creations in a file and in a link. They are compiled from their text where they arrive. */

import { isRecord } from "../fights/files.js";
import { pack, unpack } from "../packing.js";
import { compiledOf, creation, creations, newId } from "./store.js";

/** @typedef {import("./store.js").Creation} Creation */

export const MAX_CREATIONS = 1000;
const MAX_TEXT = 1_000_000;
const MAX_LINK = 32_000;
/** A fragment that leaves a link within the 2,000 characters of a chat's message. */
const SHORT_LINK = 1900;
const MAX_DEPTH = 32;
const FORMAT = "foefolio-creations";
const VERSION = 1;
const PREFIX = "#creation=";
const TOO_LONG = `The limit is ${MAX_LINK.toLocaleString("en")} characters in a link.`;

/**
 * A path that stays inside the content folder, and that a build does not skip.
 * @param {unknown} path
 */
export const tidyPath = (path) =>
  (typeof path === "string" ? path.slice(0, 1000) : "")
    .replace(/[\p{Cc}\p{Cs}]/gu, "")
    .split(/[/\\]/)
    .map((part) => part.trim())
    .filter((part) => part && !part.startsWith("."))
    .join("/");

/** @param {unknown} id */
const isId = (id) => typeof id === "string" && /^[a-z0-9]{6,32}$/.test(id);

/** @param {any} value */
const isText = (value) => typeof value === "string";
/** @type {(list: any, fits: (first: any, second: any) => boolean) => boolean} */
const arePairs = (list, fits) =>
  Array.isArray(list) && list.every((pair) => Array.isArray(pair) && fits(pair[0], pair[1]));
/** @type {(value: any, depth?: number) => boolean} */
const isValue = (value, depth = 0) =>
  isText(value) ||
  (depth < MAX_DEPTH &&
    (Array.isArray(value)
      ? value.every((each) => isValue(each, depth + 1))
      : arePairs(value?.pairs, (name, each) => isText(name) && isValue(each, depth + 1))));

/**
 * @param {any} look
 * @returns {import("./store.js").Look | undefined} Nothing if it could not be drawn.
 */
const checkedLook = (look) =>
  isText(look?.form?.game) &&
  isText(look.form.kind) &&
  look.values?.pairs &&
  isValue(look.values) &&
  isText(look.page ?? "")
    ? look
    : undefined;

/** @param {any} waiting */
const isWaiting = (waiting) =>
  isText(waiting?.base) &&
  arePairs(
    waiting.edits,
    (path, typed) =>
      Array.isArray(path) &&
      path.length > 0 &&
      path.every((step) => isText(step) || Number.isInteger(step)) &&
      isText(typed),
  );

/**
 * @param {Record<string, any>} fields
 * @returns {Creation}
 */
export const creationOf = ({ id, text, folder, replaces, original, name, uses, updated, waiting }) => ({
  id: isId(id) ? id : newId(),
  text: text.replace(/\r\n?/g, "\n"),
  folder: tidyPath(folder),
  replaces: /\.ya?ml$/i.test(tidyPath(replaces)) ? tidyPath(replaces) : "",
  original: typeof original === "string" ? original.slice(0, 64) : "",
  name: typeof name === "string" ? name.slice(0, 200) : "",
  ...(isRecord(uses) && { uses: Object.fromEntries(Object.entries(uses).filter(([, each]) => isId(each))) }),
  ...(isWaiting(waiting) && { waiting: { ...waiting, look: checkedLook(waiting.look) } }),
  updated: Number.isFinite(updated) ? updated : Date.now(),
});

/**
 * Creations that arrive together, as they would be kept. None replaces one that is here. Where this browser
 * has the same already, with the same bases, that one stands in its place.
 * @param {Creation[]} arrived
 * @param {(made: Creation, at: number) => string} [idOf] The id that it gets, if that is free.
 * @returns {Creation[]}
 */
export function withoutClashes(arrived, idOf = ({ id }) => id) {
  const here = creations();
  const sameness = (/** @type {Creation} */ { text, replaces, waiting }) => JSON.stringify([text, replaces, waiting]);
  const twins = arrived.map((made) => {
    const same = here.filter((each) => sameness(each) === sameness(made));
    return same.find(({ id }) => id === made.id) ?? same[0];
  });
  const placeOf = (/** @type {string} */ id) => arrived.findIndex((each) => each.id === id);
  /** @type {(twin: Creation | undefined, at: number) => boolean} */
  const hasOtherBase = (twin, at) =>
    Object.entries(arrived[at].uses ?? {}).some(([name, id]) => {
      const base = twins[placeOf(id)];
      return twin && placeOf(id) >= 0 && (!base || (twin.uses?.[name] ?? base.id) !== base.id);
    });
  for (let at = twins.findIndex(hasOtherBase); at >= 0; at = twins.findIndex(hasOtherBase)) delete twins[at];
  const ids = arrived.map((made, at) => {
    const isFree = !creation(idOf(made, at)) && placeOf(made.id) === at;
    return twins[at]?.id ?? (isFree ? idOf(made, at) : newId());
  });
  return arrived.map((made, at) => {
    const uses = Object.entries(made.uses ?? {}).map(([name, id]) => [name, ids[placeOf(id)] ?? id]);
    return twins[at] ?? { ...made, id: ids[at], ...(made.uses && { uses: Object.fromEntries(uses) }) };
  });
}

/** @param {string[]} ids These creations, kept or lent, and then the others that they name. */
export async function withNeeded(ids) {
  const compiled = await Promise.all(ids.map(compiledOf));
  const lent = compiled.flatMap((each) => each?.lent ?? []);
  const all = new Set([...ids, ...compiled.flatMap((each) => each?.needs ?? [])]);
  return [...all].flatMap((id) => creation(id) ?? lent.find((each) => each.id === id) ?? []);
}

/** @param {Creation[]} list */
export const fileOf = (list) => JSON.stringify({ format: FORMAT, version: VERSION, creations: list }, null, 1);

/**
 * @param {string} text
 * @returns {Creation[] | null} Null if the text is not meant to be such a file.
 */
export function creationsIn(text) {
  if (!text.slice(0, 200).includes(`"${FORMAT}"`)) return null;
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error("It is damaged or cut short. Export it again.");
  }
  return checked(data.version, data.creations);
}

/**
 * @param {unknown} version
 * @param {unknown} list
 */
function checked(version, list) {
  if (Number(version) > VERSION) throw new Error("It is from a newer version of this site. Reload the page.");
  const isWhole = Array.isArray(list) && list.every((each) => isRecord(each) && typeof each.text === "string");
  if (Number(version) !== VERSION || !isWhole) throw new Error("It is damaged: its creations cannot be read.");
  if (list.length > MAX_CREATIONS) throw new Error(`The limit is ${MAX_CREATIONS.toLocaleString("en")} creations.`);
  if (list.some((each) => each.text.length > MAX_TEXT)) throw new Error("The limit is 1 MB in an entry.");
  return list.map(creationOf);
}

/**
 * They are in a link's fragment, which no server sees.
 * @param {Creation[]} list
 * @param {import("./store.js").Look} [look] The first one's. No more of it goes along than leaves a short link short.
 */
export async function fragmentOf(list, look) {
  const [first, ...others] = list.map(({ updated, ...carried }) => carried);
  const withLook = async (/** @type {object | undefined} */ look) =>
    `${PREFIX}${VERSION}.${await pack([look ? { ...first, look } : first, ...others])}`;
  const [plain, ...fuller] = await Promise.all([undefined, look, look && { ...look, page: "" }].map(withLook));
  if (plain.length > MAX_LINK) throw new Error(`${TOO_LONG} Export your creations, and send the file.`);
  return fuller.find(({ length }) => length <= (plain.length > SHORT_LINK ? MAX_LINK : SHORT_LINK)) ?? plain;
}

/**
 * @param {string} fragment
 * @returns {Promise<Creation[] | null>} Null if the fragment is not meant to hold any.
 */
export async function creationsAt(fragment) {
  if (!fragment.startsWith(PREFIX)) return null;
  if (fragment.length > MAX_LINK) throw new Error(TOO_LONG);
  const [version, code = ""] = fragment.slice(PREFIX.length).split(".");
  if (Number(version) > VERSION) return checked(version, []);
  return checked(version, await unpack(code));
}

/** @param {string} fragment One in which `creationsAt` has found some. */
export const lookAt = async (fragment) => checkedLook((await unpack(fragment.split(".")[1]))[0].look);
