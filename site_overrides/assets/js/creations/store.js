/**
 * @file The entries that a reader has made. Each one's text is in `localStorage`, which saves at once.
 * What the compiler makes of it is much larger and can be made again, so that is in IndexedDB.
 */

import { recall, remember, storageKey } from "../storage.js";
import { onStoredChange } from "../stored-changes.js";

/**
 * @typedef {object} Creation
 * @property {string} id
 * @property {string} text Its YAML, valid or not.
 * @property {string} folder Where it would go in the content folder.
 * @property {string} replaces The path of the site's entry that it is a change to, or nothing.
 * @property {string} original A digest of that entry's text when the change was begun.
 * @property {string} name As it was last compiled.
 * @property {Record<string, string>} [uses] The id of the creation that each file name in its text stands for.
 * @property {number} updated It grows with each edit.
 * @property {Waiting} [waiting] What was asked of it before the compiler had started.
 */

/**
 * @typedef {object} Look Enough to draw a text's form and stat block without the compiler.
 * @property {{game: string, kind: string, is_variant: boolean}} form
 * @property {import("../workshop/session.js").Value} values
 * @property {Record<string, any> | null} inherited
 * @property {string} [page] It may have come by a link, so it is only ever shown through `inertBlock`.
 */

/**
 * @typedef {object} Waiting The compiler makes the start and the edits, and joins the result with the creation's text.
 * @property {string} base The text before anything was typed.
 * @property {Look} [look] That of `base`.
 * @property {{written?: Record<string, string>, query?: Record<string, string>}} [start] A `start` or `find` request.
 * @property {[import("../workshop/session.js").Path, string][]} edits What was typed in each field of the form.
 */

/**
 * @typedef {object} Playable What a build would publish about a valid creation.
 * @property {string} route
 * @property {string} name
 * @property {string} summary
 * @property {string} role
 * @property {{id: string, name: string, is_used: boolean}} game
 * @property {string} page Its stat block, with links from the site's root.
 * @property {any} sheet
 * @property {string | null} tracker The route of the tool that can run it.
 * @property {Record<string, any> | null} facts Its row of the bestiary.
 * @property {import("../name-search.js").Row} search
 * @property {(Omit<import("../cards/selection.js").Card, "extra"> & {extra?: string}) | null} card
 * @property {string[] | null} deck
 * @property {string | null} roster
 * @property {string} notice
 */

/**
 * @typedef {object} Compiled
 * @property {string} id
 * @property {string} build
 * @property {string} text
 * @property {string[]} needs The ids of the other creations that it names.
 * @property {string} [basis] What those were at the time.
 * @property {Playable | null} playable
 * @property {Look | null} [look]
 * @property {Creation[]} [lent] For one that an encounter's link brought and that is not kept: all that came.
 */

const PREFIX = "creation:";
const TABLE = "compiled";
const PAUSE_MS = 100;

/** @type {Set<() => void>} */
const listeners = new Set();

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => (byte % 36).toString(36)).join("");

/** @returns {string[]} */
export function creationIds() {
  const start = storageKey(PREFIX);
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}

/** @param {string} id */
export function creation(id) {
  const found = /** @type {Creation | undefined} */ (recall(PREFIX + id));
  return typeof found?.text === "string" ? found : undefined;
}

/** The latest first. */
export const creations = () =>
  creationIds()
    .flatMap((id) => creation(id) ?? [])
    .sort((a, b) => b.updated - a.updated);

/**
 * @param {Creation} made
 * @returns {boolean} False if storage is full or blocked.
 */
export const saveCreation = (made) => remember(PREFIX + made.id, made);

/**
 * Saves what the compiler found out about a creation, unless it has been edited since.
 * @param {Creation} made
 */
export function amendCreation(made) {
  const stored = creation(made.id);
  const isSame = stored?.updated === made.updated && stored.text === made.text;
  if (isSame && JSON.stringify(stored) !== JSON.stringify(made)) saveCreation(made);
}

/** @param {string} id */
export function deleteCreation(id) {
  localStorage.removeItem(storageKey(PREFIX + id));
  transact("readwrite", (table) => table.delete(id)).catch(() => {});
}

/** @param {() => void} listener Called when another tab may have saved or deleted one. */
export const onCreationChanged = (listener) => onStoredChange(PREFIX, listener);

/** @param {() => void} listener Called when one has been edited or deleted elsewhere, or compiled anywhere. */
export function onOwnChanged(listener) {
  const state = () => JSON.stringify([recall(TABLE), creations().map(({ id, updated }) => [id, updated])]);
  let [last, pause] = [state(), 0];
  function check() {
    clearTimeout(pause);
    pause = setTimeout(() => {
      if (last === state()) return;
      last = state();
      listener();
    }, PAUSE_MS);
  }
  listeners.add(check);
  onCreationChanged(check);
  onStoredChange(TABLE, check);
}

/** @param {Compiled} compiled */
export async function saveCompiled(compiled) {
  await transact("readwrite", (table) => table.put(compiled));
  /* IndexedDB does not tell other tabs. */
  remember(TABLE, newId());
  for (const listener of listeners) listener();
}

/**
 * A reader who has made nothing is spared opening the database.
 * @param {boolean} [withLent]
 * @returns {Promise<Compiled[]>}
 */
export async function loadCompiled(withLent = false) {
  const ids = new Set(creationIds());
  const isAny = ids.size > 0 || (withLent && recall(TABLE));
  const all = isAny ? await transact("readonly", (table) => table.getAll()).catch(() => []) : [];
  return all.filter((/** @type {Compiled} */ each) => ids.has(each.id) || (withLent && each.lent));
}

/** @param {string} id */
export const compiledOf = async (id) => (await loadCompiled(true)).find((each) => each.id === id);

/**
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
const transact = (mode, ask) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(storageKey("creations"), 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TABLE, mode);
      const request = ask(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
