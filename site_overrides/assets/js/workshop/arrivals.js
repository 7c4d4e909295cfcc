/** @file Pasted text and dropped files. Nothing from them is kept until the reader says so. */

import { html, nothing } from "../../vendor/lit-html.js";
import { counted } from "../counted.js";
import { creationOf, creationsIn, MAX_CREATIONS, withoutClashes } from "../creations/carrying.js";
import { creation, creationIds, saveCreation } from "../creations/store.js";
import { typedIn } from "../fields.js";
import { toBase64 } from "../packing.js";
import { isTyping, pageUrl, reasonOf, WORKSHOP } from "../site.js";
import { wordsOf } from "./wording.js";

/** @typedef {import("../creations/store.js").Creation} Creation */

const PASTED = "Pasted text";
const MAX_MB = 8;
const MOST_LISTED = 20;

export class Arrivals {
  /** @type {File[]} */
  #files = [];
  /** @type {Creation[]} */
  #found = [];
  /** @type {import("./session.js").Problem[]} */
  problems = [];
  /** @type {{id: string, name: string}[]} Other games that the text fits as well. */
  #rivals = [];
  #status = "";
  #fault = "";
  #pasted = "";

  /** @param {import("./page.js").Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  listen() {
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      const files = [...event.dataTransfer.files];
      if (this.workshop.bench) this.workshop.go(pageUrl(WORKSHOP));
      if (!this.workshop.bench) this.#read(files);
    });
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain");
      if (text && !this.workshop.bench && !isTyping(/** @type {any} */ (event))) this.#paste(text);
    });
  }

  /** @param {string} text */
  #paste(text) {
    this.#pasted = text;
    this.#read([new File([text], PASTED)]);
  }

  /**
   * @param {File[]} files
   * @param {string} [game]
   */
  async #read(files, game) {
    [this.#files, this.#found, this.problems, this.#rivals] = [files, [], [], []];
    [this.#status, this.#fault] = ["Reading…", ""];
    this.workshop.draw();
    let isExport = false;
    try {
      if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MB * 1e6)
        throw new Error(`The limit is ${MAX_MB} MB at once.`);
      /** @type {Record<string, string>} */
      const foreign = {};
      for (const file of files) {
        const exported = creationsIn(await file.text());
        isExport ||= exported !== null;
        if (exported) this.#found.push(...exported);
        else foreign[file.name] = toBase64(await file.arrayBuffer());
      }
      if (Object.keys(foreign).length) {
        const { drafts, problems, rivals } = await this.workshop.compiler.ask("read", { files: foreign, game });
        this.#found.push(...drafts.map(creationOf));
        [this.problems, this.#rivals] = [problems, rivals];
      }
    } catch (error) {
      this.#fault = `That could not be read. ${reasonOf(error)}`;
    }
    this.#status = this.#found.length ? `Found ${counted(this.#found.length, "entry", "entries")}.` : "";
    const isPlain = this.#found.length === 1 && !(isExport || this.problems.length || this.#rivals.length);
    if (isPlain) this.#open(this.#found[0]);
    else this.workshop.draw();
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
    this.problems = [];
    this.#fault = this.#found.length ? "These could not be kept: storage is full or blocked." : "";
    this.#status = `Kept ${fresh.length - this.#found.length}.${already ? ` You had ${already} already.` : ""}`;
    this.workshop.restock();
  }

  #results() {
    const row = (/** @type {Creation} */ made) => html`<li><div><b>${made.name || "Unnamed"}</b></div>
      <button type="button" aria-label="Open ${made.name}" @click=${() => this.#open(made)}>Open</button></li>`;
    const problem = (/** @type {import("./session.js").Problem} */ each) =>
      html`<li class="message ${each.severity}"><b>${each.file}, line ${each.line}.</b> ${wordsOf(each)}</li>`;
    const unlisted = this.problems.length - MOST_LISTED;
    return html`${this.#fault ? html`<p class="refusal" role="alert">${this.#fault}</p>` : nothing}
      <p role="status">${this.#status}</p>
      ${
        this.#found.length
          ? html`<ul class="listing found">${this.#found.map(row)}</ul>
        <div class="actions"><button type="button" class="primary" @click=${() => this.#keepAll()}>${this.#found.length > 1 ? "Keep them all" : "Keep it"}</button>
          ${this.#rivals.map(({ id, name }) => html`<button type="button" @click=${() => this.#read(this.#files, id)}>Read it as ${name}</button>`)}</div>`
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
    const write = (/** @type {Event} */ event) => {
      this.#pasted = typedIn(event);
    };
    return html`<section class="panel"><h2>Paste or drop</h2>
      <label class="field">A stat block from a book or another tool, or your exported creations
        <textarea rows="5" spellcheck="false" .value=${this.#pasted} @input=${write}></textarea></label>
      <div class="actions"><button type="button" @click=${() => this.#paste(this.#pasted)}>Read it</button>
        <label class="button upload">Import files<input type="file" multiple class="unseen" @change=${choose}></label></div>
      ${this.#results()}
    </section>`;
  }
}
