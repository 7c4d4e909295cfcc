/**
 * @file The page's side of the engine, which runs in a worker.
 * A request waits until it can be answered: through the start, a failed start and its retry, or a restart.
 */

import { knownAnswer, knownRoll } from "./known.js";
import { dismiss, notify } from "./notices.js";
import { reasonOf } from "./site.js";
import { onRestored } from "./stored-changes.js";

/** @typedef {{ok: boolean, error?: string, steps?: string[], [field: string]: any}} Answer */
/** @typedef {{text: string, quiet: boolean, optional: boolean, restarts: number, resolve: (answer: Answer) => void}} Waiting */

const START_PATIENCE_MS = 60_000;
const ANSWER_PATIENCE_MS = 20_000;
const REST_MS = 200;
const WORKER = new URL("engine-worker.js", import.meta.url);

/** @type {Map<number, Waiting>} */
const waiting = new Map();
/** @type {{port: MessagePort | Worker, close: () => void} | null} */
let link = null;
let ready = false;
let isExpecting = false;
let progress = 0;
let lastId = 0;
let watchdog = 0;
/* One shared worker outlives the page, so the next page's first roll is instant. */
let share = "SharedWorker" in globalThis;

let announceReady = () => {};
/** Settles the first time that the engine has started. */
export const engineStarted = new Promise((resolve) => {
  announceReady = () => resolve(undefined);
});

let announceRest = () => {};
/** Settles the first time that it has started, and has had nothing to answer for a moment. */
export const engineRested = new Promise((resolve) => {
  announceRest = () => resolve(undefined);
});

let announceWait = () => {};
/** Settles the first time that a request has to wait for the start. */
export const engineAwaited = new Promise((resolve) => {
  announceWait = () => resolve(undefined);
});

/**
 * @param {Record<string, unknown>} request
 * @param {{quiet?: boolean, optional?: boolean}} [options] A quiet request is the page's own, and shows no progress
 *   while it waits. An optional one is no reason to say that the engine failed.
 * @returns {Promise<Answer>}
 */
export function ask(request, { quiet = false, optional = false } = {}) {
  const known = !ready && knownAnswer(request);
  if (known) {
    expectRequests();
    return Promise.resolve(known);
  }
  return new Promise((resolve) => {
    const text = JSON.stringify(request);
    waiting.set(++lastId, { text, quiet, optional, restarts: 0, resolve });
    if (ready) link?.port.postMessage({ id: lastId, text });
    else announceWait();
    if (ready && waiting.size === 1) watch();
    startEngine();
    showProgress();
  });
}

/**
 * Until the engine is ready, a roll is looked up if it can be. The engine then takes the same faces, for `working`.
 * @param {Record<string, unknown>} request
 * @returns {Promise<Answer & {working?: Promise<Answer>}>}
 */
export async function askRoll(request) {
  const known = !ready && knownRoll(request);
  if (!known) return ask(request);
  /* The result is drawn first, since starting a worker takes a moment. */
  const drawn = new Promise((resolve) => setTimeout(resolve));
  return {
    ...known,
    working: drawn.then(() => ask({ ...request, dice: known.dice }, { quiet: true, optional: true })),
  };
}

/** Starts the engine before it is asked, but after the page has loaded, and not for a reader who is saving data. */
export function expectRequests() {
  if (isExpecting || /** @type {{connection?: {saveData?: boolean}}} */ (navigator).connection?.saveData) return;
  isExpecting = true;
  if (document.readyState === "complete") startEngine();
  else addEventListener("load", startEngine);
}

export const isEngineStarting = () => Boolean(link) && !ready;

export function startEngine() {
  if (link) return;
  dismiss("engine");
  progress = 0;
  try {
    link = connect();
  } catch (error) {
    lose(reasonOf(error));
    return;
  }
  link.port.onmessage = (event) => receive(event.data);
  watch();
  showProgress();
}

/* A shared worker may have ended while the page was away, and nothing says so. */
onRestored(() => {
  if (!link || !share) return;
  disconnect();
  share = true;
  startEngine();
});

function connect() {
  const options = /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true });
  const worker = share ? new SharedWorker(WORKER, options) : new Worker(WORKER, options);
  worker.onerror = () => lose("Its script did not load.");
  return worker instanceof Worker
    ? { port: worker, close: () => worker.terminate() }
    : { port: worker.port, close: () => worker.port.close() };
}

/** @param {{type: string, id: number, text: string, progress: number}} message */
function receive(message) {
  if (message.type === "failed") return fail(message.text);
  if (message.type === "crashed") return lose(message.text);
  if (message.type === "progress") {
    progress = message.progress;
    showProgress();
  } else if (message.type === "ready") {
    ready = true;
    dismiss("engine");
    document.documentElement.dataset.engine = "ready";
    announceReady();
    for (const [id, { text }] of waiting) link?.port.postMessage({ id, text });
  } else {
    waiting.get(message.id)?.resolve(JSON.parse(message.text));
    waiting.delete(message.id);
  }
  watch();
}

function watch() {
  clearTimeout(watchdog);
  if (!ready) watchdog = setTimeout(() => lose("It took too long to start."), START_PATIENCE_MS);
  else if (waiting.size) watchdog = setTimeout(() => lose("It stopped answering."), ANSWER_PATIENCE_MS);
  else watchdog = setTimeout(announceRest, REST_MS);
}

/** A page may have a meter of its own for it. */
function showProgress() {
  if (!link || ready) return;
  const own = /** @type {HTMLProgressElement | null} */ (document.querySelector("progress[data-start]"));
  if (own) {
    own.value = progress;
    dismiss("engine");
  } else if ([...waiting.values()].some((each) => !each.quiet)) {
    notify("engine", "Starting the rules engine…", { progress });
  }
}

function disconnect() {
  clearTimeout(watchdog);
  link?.close();
  link = null;
  /* A page cannot end a shared worker, so the next one is the page's own. */
  share = false;
  ready = false;
  delete document.documentElement.dataset.engine;
}

/**
 * The worker died, hung or never ran. Requests change nothing in it, so a new one can be asked again.
 * @param {string} reason
 */
function lose(reason) {
  if (!ready && !share) return fail(reason);
  const [id, oldest] = [...waiting][0] ?? [];
  if (ready && id && oldest && oldest.restarts++) {
    oldest.resolve({ ok: false, error: `The rules engine could not answer this. ${reason}` });
    waiting.delete(id);
  }
  disconnect();
  startEngine();
}

/** @param {string} reason */
function fail(reason) {
  disconnect();
  if (!waiting.size || [...waiting.values()].some((each) => !each.optional)) {
    notify("engine", `The rules engine could not load. ${reason}`, { action: ["Retry", startEngine] });
  }
}
