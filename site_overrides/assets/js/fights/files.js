/** @file A fight as a file, and checking one that comes from a file or from storage. */

import { saveFile } from "../downloads.js";
import { fold } from "../site.js";

/** @typedef {import("./store.js").Entry} Entry */
/** @typedef {Pick<import("./store.js").Head, "game" | "name" | "cast" | "at" | "post"> & {entries: Entry[], party?: string}} Contents */

/** The engine brings the creatures and the states of version 1 up to date as it reads them. */
export const VERSION = 2;
export const MAX_STEPS = 5_000;
const MAX_FILE_MB = 100;
const FORMAT = "foefolio-fight";

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (/** @type {unknown} */ value) => typeof value === "string";
/* A route becomes a link, which must be able to lead only into this site. */
const isRoute = (/** @type {unknown} */ value) => typeof value === "string" && !/^$|^\/|\.\.\/|\p{Cs}/u.test(value);
const isLines = (/** @type {unknown} */ value) => Array.isArray(value) && value.every(isText);

/**
 * Checks all that the page itself reads. The engine checks the states and the creatures.
 * @param {Record<string, any>} data
 * @returns {Contents}
 */
export function checked({ version, game, name, cast, at, entries, post, party }) {
  if (Number.isInteger(version) && version > VERSION) throw new Error("It was saved by a newer version of this site.");
  if (Array.isArray(entries) && entries.length > MAX_STEPS) {
    throw new Error(`The limit is ${MAX_STEPS.toLocaleString("en")} steps in a fight.`);
  }
  const isEntry = (/** @type {unknown} */ each) =>
    isRecord(each) && isText(each.title) && isLines(each.steps) && isLines(each.told) && isRecord(each.state);
  const parts = {
    version: Number.isInteger(version) && version >= 1,
    game: isText(game),
    name: isText(name),
    creatures: Array.isArray(cast) && cast.every((each) => isRecord(each) && isRoute(each.route) && isText(each.name)),
    party: !party || isRoute(party),
    log: Array.isArray(entries) && entries.every(isEntry) && Number.isInteger(at) && at in entries,
    post:
      post === undefined ||
      (isRecord(post) &&
        isText(post.scene) &&
        Number.isInteger(post.covered) &&
        post.covered >= 0 &&
        isLines(post.explained) &&
        isLines(post.withdrawn)),
  };
  const [damaged] = Object.entries(parts).find(([, isReadable]) => !isReadable) ?? [];
  if (damaged) throw new Error(`It is damaged: its ${damaged} cannot be read.`);
  const tidy = (/** @type {Entry} */ { title, steps, told, total, state }) => ({
    title,
    steps,
    told,
    total: Number.isInteger(total) ? total : null,
    state,
  });
  return { game, name, cast, at, entries: entries.map(tidy), post, party: party || "" };
}

/** @param {Blob} file */
export async function readFile(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new Error(`The limit is ${MAX_FILE_MB} MB in a fight's file.`);
  let data;
  try {
    data = JSON.parse(await file.text());
  } catch {
    throw new Error("It is not JSON, or it has been cut short.");
  }
  if (data?.format !== FORMAT) throw new Error("It is not a fight that this tracker exported.");
  return checked(data);
}

/** @param {Contents & {version?: number}} contents */
export function exportFight({ version = VERSION, game, name, cast, at, entries, post, party }) {
  download(name, "fight.json", JSON.stringify({ format: FORMAT, version, game, name, cast, at, entries, post, party }));
}

/**
 * @param {string} title What the file is named after.
 * @param {string} suffix
 * @param {string} text
 */
export function download(title, suffix, text) {
  saveFile(`${fold(String(title)).replaceAll(" ", "-") || "encounter"}.${suffix}`, text);
}
