/** @file One open creation: its form, its YAML and its stat block, side by side or one at a time. */

import { html, nothing } from "../../vendor/lit-html.js";
import { counted } from "../counted.js";
import { make } from "../dom.js";
import { partOfPage } from "../entries.js";
import { copy, drawCopy } from "../fights/copying.js";
import { activate } from "../modules.js";
import { notify } from "../notices.js";
import { roll } from "../rolls.js";
import { pageUrl, ROOT, reasonOf, targetOf, WORKSHOP } from "../site.js";
import { Form, keyOf } from "./form.js";
import { withCode, wordsOf } from "./wording.js";
import { YamlEditor } from "./yaml-editor.js";

/** @typedef {import("./session.js").Path} Path */

const VIEWS = { form: "Form", yaml: "YAML", result: "Result" };

export class Bench {
  preview = make("div", { class: "live-block" });
  /** @type {(() => unknown) | undefined} Draws what can be done with it. That is loaded while the compiler starts. */
  #uses;
  /** @type {string} The one that a narrow screen shows. */
  #view = "form";
  /** @type {Map<string, number>} How far down each view was left. */
  #scrolls = new Map();
  #help = "";
  #previewed = "";
  /** @type {{place: string, made: import("../fights/copying.js").Copy} | null} */
  #copied = null;

  /**
   * @param {import("./page.js").Workshop} workshop
   * @param {import("./session.js").Session} session
   */
  constructor(workshop, session) {
    this.workshop = workshop;
    this.session = session;
    this.form = new Form(this);
    this.attempt(async () => {
      this.#uses = (await import("./using.js")).usesOf(this);
    });
    this.yaml = new YamlEditor((text) => session.type(text));
    session.onProgress = () => this.#drawBlock();
    if (session.state === "offered") this.#view = "result";
    /* The compiler has every game, and is running already. */
    this.preview.addEventListener("click", (event) => {
      const button = targetOf(event, "button[data-roll]");
      if (!button) return;
      event.stopPropagation();
      roll(button, (request) => session.compiler.ask("roll", { request }));
    });
  }

  /** @param {() => unknown} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      notify("workshop", reasonOf(error));
    }
    this.workshop.draw();
  }

  /**
   * @param {string} place
   * @param {string} text
   */
  async copy(place, text) {
    this.#copied = { place, made: await copy(text) };
    this.workshop.draw();
  }

  /** @param {string} place */
  copied = (place) => drawCopy(this.#copied?.place === place ? this.#copied.made : null);

  /** @param {Path} path */
  goTo(path) {
    this.form.reveal(path);
    this.#view = "form";
    this.workshop.draw();
    const target = this.focus(path);
    if (!target?.matches("input, select, textarea"))
      target?.querySelector("[data-value]")?.closest("label")?.control?.focus();
    document.activeElement?.scrollIntoView({ block: "center" });
  }

  /**
   * Moves to a field, or to the nearest that holds it.
   * @param {Path} path
   * @returns {HTMLElement | null}
   */
  focus(path) {
    const found = /** @type {HTMLElement | null} */ (
      this.workshop.querySelector(`[data-path="${CSS.escape(keyOf(path))}"]`)
    );
    if (!found) return path.length ? this.focus(path.slice(0, -1)) : null;
    /** @type {HTMLElement} */ (found.querySelector(":scope > summary") ?? found).focus({ preventScroll: true });
    return found;
  }

  /** @param {import("./session.js").Problem} problem */
  #showProblem({ path, line }) {
    if (path.length && this.#view !== "yaml" && this.session.shown?.values) return this.goTo(path);
    this.#show("yaml");
    this.yaml.goTo(line);
  }

  /** @param {string} view */
  #show(view) {
    this.#scrolls.set(this.#view, scrollY);
    [this.#view, this.#help] = [view, ""];
    this.workshop.draw();
    scrollTo(0, this.#scrolls.get(view) ?? 0);
  }

  /** @param {Event} event */
  #explain(event) {
    const onLine = this.session.shown?.problems.find(({ line }) => line === this.yaml.line);
    const help = targetOf(event, ".yaml")
      ? onLine && `${onLine.cause} ${onLine.mend}`
      : targetOf(event, "[data-help]")?.dataset.help;
    if (this.#help === (help ?? "")) return;
    this.#help = help ?? "";
    this.workshop.draw();
  }

  get #name() {
    const { typedAhead, shown } = this.session;
    return (typedAhead.findLast(([path]) => String(path) === "name")?.[1] ?? shown?.name) || "Unnamed";
  }

  #toolbar() {
    const { session } = this;
    const problems = session.shown?.problems ?? [];
    const errors = problems.filter((each) => each.severity === "error");
    const [first] = [...errors, ...problems];
    const verdict = errors.length
      ? counted(errors.length, "error")
      : first
        ? counted(problems.length, "warning")
        : session.isChecked
          ? "No problems"
          : "Not checked yet";
    const step = (/** @type {"earlier" | "later"} */ way, /** @type {string} */ label) =>
      html`<button type="button" class="quiet" ?disabled=${!session.history[way].length} @click=${() => session.undoOrRedo(way)}>${label}</button>`;
    return html`<div class="toolbar">
      <div class="views" role="group" aria-label="View">${Object.entries(VIEWS).map(
        ([view, label]) =>
          html`<button type="button" data-view=${view} aria-pressed=${view === this.#view} @click=${() => this.#show(view)}>${label}</button>`,
      )}</div>
      <button type="button" class="tally quiet ${first?.severity ?? ""}" aria-live="polite" ?disabled=${!first} @click=${() => this.#showProblem(first)}>${verdict}</button>
      <p class="help">${withCode(this.#help)}</p><span class="undo-redo">${step("earlier", "Undo")}${step("later", "Redo")}</span></div>`;
  }

  #keeping() {
    const { session } = this;
    if (session.state === "offered") {
      const why = session.wasDeleted
        ? "This was deleted in another tab. It is saved again if you change it."
        : "This came from a link or a file. It is saved in this browser once you keep it or change it.";
      return html`<p class="offer" role="status">${why}
        <button type="button" class="primary" @click=${() => this.attempt(() => session.keep())}>Keep it</button></p>`;
    }
    return session.isSaved
      ? html`<small>${session.state === "kept" ? "Saved in this browser" : "It is saved here once you change it"}</small>`
      : html`<p class="refusal" role="alert">Storage is full or blocked, so this is not saved. Download the file.</p>`;
  }

  #result() {
    const { shown, finished, page, isChecked, creation } = this.session;
    if (!isChecked) {
      const note = page ? "This is how it last looked. It follows your changes" : "The stat block appears";
      return html`${page && !creation.waiting ? nothing : html`<p class="aside">${note} once the compiler has started.</p>`}${this.preview}`;
    }
    const changes = shown?.is_valid && finished?.changes;
    const problem = (/** @type {import("./session.js").Problem} */ each) =>
      html`<li class="message ${each.severity}">${wordsOf(each)}
        <button type="button" class="quiet" @click=${() => this.#showProblem(each)}>Line ${each.line}</button></li>`;
    return html`${shown?.problems.length ? html`<ul class="messages" aria-label="Problems">${shown.problems.map(problem)}</ul>` : nothing}
      ${shown?.page ? nothing : html`<p class="aside">${page ? "This is how it last looked." : "It appears here once its errors are mended."}</p>`}
      ${this.preview}
      ${
        changes
          ? html`<section class="panel changes" aria-labelledby="_changes"><h2 id="_changes">What changes in play</h2>
        <p>Against ${changes.against}: ${changes.headline || (changes.lines.length ? "" : "nothing yet")}</p>${changes.lines.length ? html`<pre>${changes.lines.join("\n")}</pre>` : nothing}</section>`
          : nothing
      }
      ${this.#uses?.() ?? nothing}`;
  }

  draw() {
    const { session } = this;
    const explain = (/** @type {Event} */ event) => this.#explain(event);
    return html`<header class="title-row"><a href=${pageUrl(WORKSHOP)}>Workshop</a>
        <h1 tabindex="-1">${this.#name}</h1>${this.#keeping()}</header>
      ${this.#toolbar()}
      <div class="bench" data-view=${this.#view} @focusin=${explain}>
        <section class="form" aria-label="Form" @focusout=${() => session.pause()}>${this.form.draw()}</section>
        <section class="source" aria-label="Text" @keyup=${explain} @click=${explain}>${this.yaml.element}
          ${session.typedAhead.length ? html`<p class="aside">What is in the form joins this text once the compiler has started.</p>` : nothing}</section>
        <section class="outcome" aria-label="Result">${this.#result()}</section></div>`;
  }

  afterDrawing() {
    const { creation, shown } = this.session;
    document.title = `${this.#name} · Workshop`;
    this.form.refresh(this.workshop);
    this.yaml.show(creation.text, shown?.problems ?? []);
    this.#drawBlock();
  }

  #drawBlock() {
    const { shown, page, isBusy } = this.session;
    const bench = this.workshop.querySelector(".bench");
    if (bench) bench.ariaBusy = isBusy ? "true" : null;
    this.preview.classList.toggle("stale", !shown?.page);
    if (page === this.#previewed) return;
    this.#previewed = page;
    this.preview.replaceChildren(page && partOfPage(page, ROOT.href, ".subject"));
    const game = this.workshop.settings.games.find(({ id }) => id === shown?.form?.game);
    if (game?.is_used) activate(this.preview);
  }
}
