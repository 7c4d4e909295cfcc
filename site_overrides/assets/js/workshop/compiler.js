/** @file The page's side of the compiler's worker. The first request starts it. They are answered in order, and wait through a restart. */

import { canWorkOffline } from "../offline.js";
import { fileUrl, ROOT } from "../site.js";

/** @typedef {{text: string, resolve: (value: any) => void, reject: (error: Error) => void}} Waiting */

export const ORIGINALS = "data/workshop/originals.json";
const FILES = ["data/workshop/compiler.zip", "data/sources.json", ORIGINALS];
/* What a creation is played with, which the reader may not have opened yet. */
const LISTS = ["data/bestiary.json", "data/cards.json"];
const PATIENCE_MS = 90_000;

export class Compiler {
  progress = 0;
  /** Why it could not start, or stopped. */
  fault = "";
  /** Names the compiler and the site's entries. It is empty until the compiler has started. */
  build = "";
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Waiting[]} */
  #waiting = [];
  /** @type {((build: string) => void)[]} */
  #awaiting = [];
  #known = "";
  #watchdog = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  start() {
    [this.progress, this.fault] = [0, ""];
    if (this.#known) this.#waiting.unshift({ text: this.#known, resolve() {}, reject() {} });
    this.#worker = new Worker(new URL("compiler-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#fail("Its script did not load.");
    this.#watch();
    this.onChange();
  }

  /** Settles once it has a `build`. */
  async started() {
    if (!this.#worker) this.start();
    if (!this.build) await new Promise((resolve) => this.#awaiting.push(resolve));
  }

  /**
   * @param {string} op A method of `Workshop`, in site/workshop/requests.py.
   * @param {object} [fields]
   * @returns {Promise<any>} Rejects with a message for the reader.
   */
  ask(op, fields = {}) {
    if (!this.#worker) this.start();
    return new Promise((resolve, reject) => {
      const text = JSON.stringify({ op, ...fields });
      if (op === "know") this.#known = text;
      this.#waiting.push({ text, resolve, reject });
      if (this.build) this.#worker?.postMessage(text);
      if (this.build && this.#waiting.length === 1) this.#watch();
    });
  }

  /** @param {{type: string, text: string, progress: number}} message */
  #receive({ type, text, progress }) {
    if (type === "failed") return this.#fail(text);
    if (type === "answer") {
      const [{ ok, value, error }, asker] = [JSON.parse(text), this.#waiting.shift()];
      if (ok) asker?.resolve(value);
      else asker?.reject(new Error(error));
    } else if (type === "progress") this.progress = progress;
    else {
      this.build = text;
      for (const each of this.#waiting) this.#worker?.postMessage(each.text);
      for (const resolve of this.#awaiting.splice(0)) resolve(text);
      keepForOffline();
    }
    this.#watch();
    if (type !== "answer") this.onChange();
  }

  #watch() {
    clearTimeout(this.#watchdog);
    if (!this.build || this.#waiting.length)
      this.#watchdog = setTimeout(() => this.#fail("It stopped answering."), PATIENCE_MS);
  }

  /** @param {string} reason */
  #fail(reason) {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    /* What it was working on would only stop the next one too. */
    if (this.build) this.#waiting.shift()?.reject(new Error(`The compiler failed. ${reason}`));
    [this.build, this.fault] = ["", reason];
    this.onChange();
  }
}

/** On a first visit, the compiler was downloaded before the service worker could see it. */
async function keepForOffline() {
  if (!canWorkOffline) return;
  const workers = navigator.serviceWorker;
  const isOurs = () => workers.controller?.scriptURL === new URL("sw.js", ROOT).href;
  while (!isOurs())
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve, { once: true }));
  workers.controller?.postMessage({ type: "keep-engine" });
  workers.controller?.postMessage({ type: "keep", urls: [location.href, ...[...FILES, ...LISTS].map(fileUrl)] });
}
