/** @file Pasted text and dropped files. Nothing from them is kept until the reader says so. */

import { html, nothing } from "../../vendor/lit-html.js";
import { counted } from "../counted.js";
import { creationOf, creationsIn, MAX_CREATIONS, withoutClashes } from "../creations/carrying.js";
import { creation, creationIds, saveCreation } from "../creations/store.js";
import { toBase64 } from "../packing.js";
import { isTyping, pageUrl, reasonOf, targetOf, WORKSHOP } from "../site.js";
import { PasteBox } from "./paste-box.js";
import { wordsOf } from "./wording.js";

/** @typedef {import("../creations/store.js").Creation} Creation */

const PASTED = "Pasted text";
const MAX_MB = 8;
const MOST_LISTED = 20;

/**
 * Files that arrive together may name each other by their file names, which creations do not have.
 * @param {any[]} drafts
 */
function linked(drafts) {
  const made = drafts.map(creationOf);
  const ids = new Map(drafts.map(({ file }, at) => [file, made[at].id]));
  return made.map((each) => {
    const named = (each.text.match(/[\p{L}\p{N}_-]+/gu) ?? []).filter((word) => (ids.get(word) ?? each.id) !== each.id);
    const uses = Object.fromEntries(named.map((word) => [word, String(ids.get(word))]));
    return named.length ? { ...each, uses } : each;
  });
}

export class Arrivals {
  /** @type {File[] | null} What was read last, unless that was the box. */
  #files = null;
  /** @type {Creation[]} */
  #found = [];
  /** @type {import("./session.js").Problem[]} */
  problems = [];
  /** @type {{id: string, name: string}[]} Other games that the text fits as well. */
  #rivals = [];
  /** @type {{id: string, name: string}[]} The games that it may be for, if that is not clear. */
  #candidates = [];
  #status = "";
  #fault = "";
  /** The name of the file whose text is in the box, since its suffix may tell its format. */
  #name = PASTED;
  /** Counts the readings, so that only the last is shown. */
  #turn = 0;
  #box = new PasteBox(
    () => this.workshop.draw(),
    /* More may be pasted after it, so it is not opened. */
    () => this.#readPasted(false),
  );

  /** @param {import("./page.js").Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  listen() {
    addEventListener("dragover", (event) => {
      const hasFiles = event.dataTransfer?.types.includes("Files");
      if (hasFiles || !(this.workshop.bench || targetOf(event, "input, textarea"))) event.preventDefault();
    });
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("paste", (event) => this.workshop.bench || this.#take(event, event.clipboardData));
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} given
   */
  #take(event, given) {
    const [files, text] = [[...(given?.files ?? [])], given?.getData("text/plain")];
    /* A word processor copies a picture of its text too. */
    if (files.length && !(text && event.type === "paste")) {
      event.preventDefault();
      if (this.workshop.bench) this.workshop.go(pageUrl(WORKSHOP));
      if (!this.workshop.bench) this.#read(files);
    } else if (text && !this.workshop.bench && !isTyping(/** @type {any} */ (event))) {
      event.preventDefault();
      this.#box.put(text);
      this.#readPasted(true);
    }
  }

  /** @param {boolean} mayOpen */
  #readPasted(mayOpen) {
    this.#name = PASTED;
    this.#read(null, undefined, mayOpen);
  }

  /**
   * @param {File[] | null} files With none, the box is read.
   * @param {string} [game]
   * @param {boolean} [mayOpen] Whether one entry that leaves no doubt is opened at once.
   * @returns {Promise<void>}
   */
  async #read(files, game, mayOpen = true) {
    const [turn, typed] = [++this.#turn, this.#box.text];
    [this.#files, this.#found, this.problems, this.#rivals, this.#candidates] = [files, [], [], [], []];
    [this.#status, this.#fault] = [
      this.workshop.compiler.build ? "Reading…" : "It is read once the compiler has started.",
      "",
    ];
    this.#box.mark("", {});
    this.workshop.draw();
    /** @type {any} */
    const read = await this.#entriesIn(files ?? [new File([typed], this.#name)], game).catch((error) => ({
      fault: `That could not be read. ${reasonOf(error)}`,
    }));
    if (turn !== this.#turn) return;
    /* What was typed meanwhile is read too, and its writer is not taken away from it. */
    if (!files && this.#box.text !== typed) return this.#read(null, game, false);
    const { fault = "", found = [], problems = [], rivals = [], candidates = [], marks = {}, text, isExport } = read;
    [this.#fault, this.#found, this.problems, this.#rivals, this.#candidates] = [
      fault,
      found,
      problems,
      rivals,
      candidates,
    ];
    if (!files) this.#box.mark(typed, marks);
    else if (files.length === 1 && text && problems.length && !this.#box.isTyped) {
      this.#box.put(text);
      this.#box.mark(text, marks);
      [this.#files, this.#name] = [null, files[0].name];
    }
    this.#status = found.length ? `Found ${counted(found.length, "entry", "entries")}.` : "";
    const isPlain = found.length === 1 && !(isExport || problems.length || rivals.length || candidates.length);
    if (isPlain && mayOpen && !this.workshop.bench) this.#open(found[0]);
    else this.workshop.draw();
  }

  /**
   * @param {File[]} files
   * @param {string} [game]
   * @returns {Promise<any>}
   */
  async #entriesIn(files, game) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MB * 1e6)
      throw new Error(`The limit is ${MAX_MB} MB at once.`);
    /** @type {Record<string, string>} */
    const foreign = {};
    const exports = [];
    for (const file of files) {
      const exported = creationsIn(await file.text());
      if (exported) exports.push(exported);
      else foreign[file.name] = toBase64(await file.arrayBuffer());
    }
    const read = Object.keys(foreign).length ? await this.workshop.compiler.ask("read", { files: foreign, game }) : {};
    return { ...read, found: [...exports.flat(), ...linked(read.drafts ?? [])], isExport: exports.length };
  }

  /** @param {Creation} made */
  #open(made) {
    const ids = new Set([made.id]);
    const named = (/** @type {string} */ id) => this.#found.filter((each) => each.id === id);
    for (const id of ids) for (const used of Object.values(named(id)[0]?.uses ?? {})) ids.add(used);
    const bases = [...ids].slice(1).flatMap(named);
    this.workshop.opening(async () => this.workshop.offered([made, ...bases]), true);
  }

  #keepAll() {
    const fresh = withoutClashes(this.#found).filter(({ id }) => !creation(id));
    if (creationIds().length + fresh.length > MAX_CREATIONS) {
      this.#fault = `The limit is ${MAX_CREATIONS.toLocaleString("en")} creations. Delete some first.`;
      return this.workshop.draw();
    }
    const already = this.#found.length - fresh.length;
    this.#found = fresh.filter((each) => !saveCreation(each));
    this.#box.isTyped &&= Boolean(this.#files || this.#found.length || this.problems.length);
    this.#fault = this.#found.length ? "These could not be kept: storage is full or blocked." : "";
    this.#status = `Kept ${fresh.length - this.#found.length}.${already ? ` You had ${already} already.` : ""}`;
    this.workshop.restock();
  }

  #results() {
    const row = (/** @type {Creation} */ made) => html`<li><div><b>${made.name || "Unnamed"}</b></div>
      <button type="button" aria-label="Open ${made.name}" @click=${() => this.#open(made)}>Open</button></li>`;
    const problem = (/** @type {import("./session.js").Problem} */ each) =>
      html`<li class="message ${each.severity}"><b>${each.file}, line ${each.line}.</b> ${wordsOf(each)}</li>`;
    const readAs = (/** @type {{id: string, name: string}} */ { id, name }) =>
      html`<button type="button" @click=${() => this.#read(this.#files, id)}>Read it as ${name}</button>`;
    const unlisted = this.problems.length - MOST_LISTED;
    return html`${this.#fault ? html`<p class="refusal" role="alert">${this.#fault}</p>` : nothing}
      <p role="status">${this.#status}</p>
      ${
        this.#found.length
          ? html`<ul class="listing found">${this.#found.map(row)}</ul>
        <div class="actions"><button type="button" class="primary" @click=${() => this.#keepAll()}>${this.#found.length > 1 ? "Keep them all" : "Keep it"}</button>
          ${this.#rivals.map(readAs)}</div>`
          : nothing
      }
      ${
        this.#candidates.length
          ? html`<p role="alert">Which game is it for?</p><div class="actions">${this.#candidates.map(readAs)}</div>`
          : nothing
      }
      ${this.problems.length ? html`<ul class="messages">${this.problems.slice(0, MOST_LISTED).map(problem)}</ul>` : nothing}
      ${unlisted > 0 ? html`<small>And ${counted(unlisted, "more problem")}.</small>` : nothing}`;
  }

  draw() {
    const choose = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length) this.#read(files);
    };
    return html`<section class="panel"><h2>Paste or drop</h2>
      ${this.#box.draw("A stat block from a book or another tool, or your exported creations")}
      <div class="actions"><button type="button" @click=${() => this.#read(null)}>Read it</button>
        <label class="button upload">Import files<input type="file" multiple class="unseen" @change=${choose}></label></div>
      ${this.#results()}
    </section>`;
  }
}
