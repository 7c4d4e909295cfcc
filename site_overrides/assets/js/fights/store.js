/**
 * @file Saved fights, in IndexedDB. A fight is one head and a record for each step, so that a save writes the
 * same amount however long the log is. A save is one transaction: it happens whole, or not at all.
 */

import { recall, remember, storageKey } from "../storage.js";

/** @typedef {{title: string, steps: string[], told: string[], total: number | null, state: object}} Entry */
/**
 * @typedef {object} Head
 * @property {number} version
 * @property {string} id
 * @property {string} game
 * @property {string} name
 * @property {{route: string, name: string, summary?: string, is_hero?: boolean}[]} cast The fight's own copies of its creatures.
 * @property {number} at The entry that the fight stands at. Any after it can be redone.
 * @property {import("./post.js").Posted} [post]
 * @property {import("./carrying.js").Carry} [carry]
 * @property {{version: number, screen: any}} [shown] Its last screen, to be drawn until the engine is ready.
 * @property {number} revision Counts saves, which is how a tab knows that another has made one.
 * @property {string} progress
 * @property {number} updated
 */

export class ConflictError extends Error {}

/** @type {Promise<IDBDatabase> | null} */
let database = null;

function open() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(storageKey("fights"), 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("heads", { keyPath: "id" });
      request.result.createObjectStore("entries");
    };
    request.onsuccess = () => {
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        database = null;
      };
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
  return database.catch((error) => {
    database = null;
    throw error;
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(heads: IDBObjectStore, entries: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const transaction = (await open()).transaction(["heads", "entries"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The browser refused."));
  });
  const working = work(transaction.objectStore("heads"), transaction.objectStore("entries"));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, done]))[0];
}

/** @type {(request: IDBRequest) => Promise<any>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const entriesOf = (/** @type {string} */ id, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);

/** @returns {Promise<Head[]>} The latest first. */
export async function listFights() {
  const heads = /** @type {Head[]} */ (await transact("readonly", (all) => answerTo(all.getAll())));
  return heads.sort((a, b) => b.updated - a.updated);
}

/**
 * @param {string} id
 * @returns {Promise<[Head | undefined, Entry[]]>}
 */
export const readFight = (id) =>
  transact("readonly", (heads, entries) =>
    Promise.all([answerTo(heads.get(id)), answerTo(entries.getAll(entriesOf(id)))]),
  );

/** @type {Promise<unknown> | undefined} Settles when the browser, or its reader, has answered. */
export let persistenceAsked;

/**
 * A browser may clear storage that is not persistent, as Safari does after seven days without a visit.
 * Firefox puts the question to the reader, so it is repeated only for a new fight.
 * @param {boolean} isNew
 */
function askForPersistence(isNew) {
  if (persistenceAsked || (!isNew && recall("persistence-asked"))) return;
  remember("persistence-asked", true);
  persistenceAsked = navigator.storage?.persist?.().catch(() => false);
}

export const isPersistent = async () => Boolean(await navigator.storage?.persisted?.().catch(() => false));

/**
 * Saves the head as its next revision, and replaces the entries from one position on.
 * @param {Head} head
 * @param {number} from
 * @param {Entry[]} changed
 */
export const writeFight = (head, from, changed) =>
  transact("readwrite", async (heads, entries) => {
    if (((await answerTo(heads.get(head.id)))?.revision ?? 0) !== head.revision) throw new ConflictError();
    entries.delete(entriesOf(head.id, from));
    for (const [offset, entry] of changed.entries()) entries.put(entry, [head.id, from + offset]);
    heads.put({ ...head, revision: head.revision + 1 });
  }).then(() => askForPersistence(!head.revision));

/** @param {string} id */
export const deleteFight = (id) =>
  transact("readwrite", async (heads, entries) => {
    heads.delete(id);
    entries.delete(entriesOf(id));
  });
