/** @file Creations in a file and in a link. Only their text travels, so all else is compiled where they arrive. */

import { isRecord } from "../fights/files.js";
import { pack, unpack } from "../packing.js";
import { compiledOf, creation, creations, newId } from "./store.js";

/** @typedef {import("./store.js").Creation} Creation */

export const MAX_CREATIONS = 1000;
const MAX_TEXT = 1_000_000;
const MAX_LINK = 32_000;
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

/**
 * @param {Record<string, any>} fields
 * @returns {Creation}
 */
export const creationOf = ({ id, text, folder, replaces, original, name, uses, updated }) => ({
  id: isId(id) ? id : newId(),
  text: text.replace(/\r\n?/g, "\n"),
  folder: tidyPath(folder),
  replaces: /\.ya?ml$/i.test(tidyPath(replaces)) ? tidyPath(replaces) : "",
  original: typeof original === "string" ? original.slice(0, 64) : "",
  name: typeof name === "string" ? name.slice(0, 200) : "",
  ...(isRecord(uses) && { uses: Object.fromEntries(Object.entries(uses).filter(([, each]) => isId(each))) }),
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
  const twins = arrived.map((made) => {
    const same = here.filter(({ text, replaces }) => text === made.text && replaces === made.replaces);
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
 */
export async function fragmentOf(list) {
  const fragment = `${PREFIX}${VERSION}.${await pack(list.map(({ updated, ...carried }) => carried))}`;
  if (fragment.length > MAX_LINK) throw new Error(`${TOO_LONG} Export your creations, and send the file.`);
  return fragment;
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
