/** @file The workshop: the address says whether it shows its ways to start or one creation. */

import { html, nothing, render } from "../../vendor/lit-html.js";
import { creationOf, creationsAt, lookAt, withoutClashes } from "../creations/carrying.js";
import { compileStale } from "../creations/compiling.js";
import { compiledOf, creation, creations, loadCompiled, onCreationChanged, onOwnChanged } from "../creations/store.js";
import { digestOf } from "../packing.js";
import { countOnce } from "../presses.js";
import { loadJson, pageUrl, reasonOf, targetOf, WORKSHOP } from "../site.js";
import { Arrivals } from "./arrivals.js";
import { Bench } from "./bench.js";
import { ORIGINALS } from "./compiler.js";
import { fromEntry, lastLook, loadForms, schemaOf } from "./first-looks.js";
import { compiler } from "./head-start.js";
import { Session } from "./session.js";
import { drawShelf } from "./shelf.js";
import { Starts } from "./starts.js";

/** @typedef {import("../creations/store.js").Creation} Creation */

/**
 * @typedef {object} Settings
 * @property {import("./starts.js").Game[]} games
 * @property {string} content The content folder's name.
 * @property {{new: string, edit: string, folder: string} | null} github
 */

export class Workshop extends HTMLElement {
  /** @type {Settings} */
  settings = JSON.parse(this.dataset.about ?? "{}");
  compiler = compiler;
  /** @type {Map<string, import("../creations/store.js").Compiled>} */
  compiled = new Map();
  /** @type {Bench | null} */
  bench = null;
  starts = new Starts(this);
  arrivals = new Arrivals(this);
  fault = "";
  isOpening = false;
  /** Counts the things that were asked to open, so that only the last does. */
  #turn = 0;
  #title = document.title;

  connectedCallback() {
    this.replaceChildren();
    this.compiler.onChange = () => this.draw();
    addEventListener("popstate", () => this.read());
    addEventListener("beforeunload", (event) => this.bench?.session.wouldLoseWork && event.preventDefault());
    this.addEventListener("click", (event) => this.#follow(event));
    /* Only a roll, Undo and Redo are worth pressing twice in a row. */
    const isOnce = (/** @type {Event} */ event) => targetOf(event, "a[href], button:not([data-roll], .undo-redo *)");
    this.addEventListener("click", (event) => isOnce(event) && countOnce(), { capture: true });
    this.arrivals.listen();
    onCreationChanged(() => this.bench?.session.follow());
    onOwnChanged(() => this.bench || this.#list());
    this.read();
  }

  /**
   * A link within the workshop must not start the compiler again.
   * @param {MouseEvent} event
   */
  #follow(event) {
    const link = targetOf(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.defaultPrevented || link.href.split("?")[0] !== pageUrl(WORKSHOP)) return;
    event.preventDefault();
    this.go(link.href);
  }

  /** @param {string} url */
  go(url) {
    history.pushState(null, "", url);
    this.read();
  }

  read() {
    const query = new URLSearchParams(location.search);
    const isHome = !(query.get("own") || query.get("from") || location.hash.startsWith("#creation="));
    /* The link that skips to the content changes the address too. */
    if (location.hash === "#_main" && this.bench) return;
    return this.opening(async () => (isHome ? null : this.#sessionFor(query)));
  }

  /** @param {URLSearchParams} query */
  async #sessionFor(query) {
    const [own, from] = [query.get("own"), query.get("from")];
    const linked = await creationsAt(location.hash);
    if (linked?.length) return this.offered(linked, await lookAt(location.hash));
    const kept = creation(own ?? "");
    if (kept && query.get("as") === "variant") {
      this.compiler.ask("know", { creations: creations() });
      return this.session(await this.compiler.ask("vary", { creation: kept }), "fresh");
    }
    if (kept) return this.session(kept, "kept");
    const { lent, needs = [] } = (own && (await compiledOf(own))) || {};
    if (lent) return this.offered([own, ...needs].flatMap((id) => lent.filter((each) => each.id === id)));
    if (!from)
      throw new Error("That creation is not in this browser. Ask its maker for its link, or import their file.");
    const route = from.replace(/^\/+|\/+$/g, "");
    /* Only the compiler knows an entry that has moved, or one that was never opened and is wanted offline. */
    const early = !this.compiler.build && (await fromEntry(route, query).catch(() => null));
    if (early) return this.session({ ...early, original: early.replaces && digestOf(early.text ?? "") }, "fresh");
    const { path, folder, variant } = await this.compiler.ask("find", { route, query: Object.fromEntries(query) });
    if (query.get("as") === "variant") return this.session({ text: variant, folder }, "fresh");
    const text = await this.compiler.ask("original", { stored: (await loadJson(ORIGINALS))[path] });
    return this.session({ text, folder, replaces: path, original: digestOf(text) }, "fresh");
  }

  /**
   * @param {import("./first-looks.js").Opening} fields
   * @param {Session["state"]} state
   * @param {Creation[]} [companions]
   */
  async session(fields, state, companions) {
    const made = creationOf(fields);
    const open = () => new Session(this.compiler, made, state, () => this.draw(), companions);
    if (this.compiler.build) return open();
    const look = made.waiting ? made.waiting.look : (fields.look ?? (await lastLook(made)));
    const schema = look && (await schemaOf(look.form));
    const session = open();
    session.showUnchecked(look, schema);
    return session;
  }

  /**
   * @param {Creation[]} arrived The one to open, and then those that it names.
   * @param {import("../creations/store.js").Look} [look] The first one's.
   */
  offered(arrived, look) {
    const [first, ...others] = withoutClashes(arrived);
    if (creation(first.id)) return this.session(first, "kept");
    return this.session(
      { ...first, look },
      "offered",
      others.filter(({ id }) => !creation(id)),
    );
  }

  /**
   * @param {() => Promise<Session | null>} open
   * @param {boolean} [isNewStep] Whether Back should lead to what is shown now.
   */
  async opening(open, isNewStep = false) {
    const leaving = this.bench?.session;
    if (leaving && !leaving.isSaved && !confirm("This creation could not be saved. Leave it, and lose your changes?"))
      return this.draw();
    const turn = ++this.#turn;
    [this.bench, this.fault, this.isOpening] = [null, "", true];
    this.draw();
    if (leaving && !leaving.isChecked) leaving.isAbandoned = true;
    else if (leaving?.state === "kept" || leaving?.wouldLoseWork) await leaving.settled();
    const session = await open().catch((error) => {
      this.fault = reasonOf(error);
      return null;
    });
    if (turn !== this.#turn) {
      if (session) session.isAbandoned = true;
      return;
    }
    if (session && isNewStep) history.pushState(null, "", pageUrl(WORKSHOP));
    [this.bench, this.isOpening] = [session && new Bench(this, session), false];
    this.draw();
    if (turn > 1) {
      scrollTo(0, 0);
      this.querySelector("h1")?.focus();
    }
    if (!session) this.restock();
  }

  async #list() {
    this.compiled = new Map((await loadCompiled()).map((each) => [each.id, each]));
    this.draw();
  }

  /** Brings the list of creations up to date. */
  async restock() {
    await this.#list();
    if (!this.compiler.build) await Promise.allSettled(this.settings.games.map(({ id }) => loadForms(id)));
    await this.compiler.started();
    /* Reading the games that the site lacks would hold up a creation that was opened meanwhile. */
    if (this.bench || this.isOpening) return;
    await this.starts.loadGames();
    this.draw();
    await compileStale(this.compiler, () => this.bench !== null || this.isOpening).catch(() => {});
  }

  #status() {
    const { build, fault, progress } = this.compiler;
    if (fault) {
      return html`<p class="refusal" role="alert">The compiler could not run. ${fault} Your creations are safe.
        <button type="button" @click=${() => this.compiler.start()}>Try again</button></p>`;
    }
    return build
      ? nothing
      : html`<p class="starting" role="status"><progress value=${progress} aria-label="Starting the compiler"></progress>
          Checking waits for the compiler, and what you type is kept. The first visit downloads it, and then it works offline.</p>`;
  }

  #home() {
    return html`<header class="lede"><h1 tabindex="-1">Workshop</h1>
        <p>Make a creature or change one, play it tonight, and propose it for the site.</p></header>
      ${this.#status()}
      ${this.fault ? html`<p class="refusal" role="alert">${this.fault}</p>` : nothing}
      ${
        this.isOpening
          ? html`<p class="waiting">Opening…</p>`
          : html`${drawShelf(this)}
      <div class="ways">${this.starts.drawNew()}${this.starts.drawExisting()}${this.arrivals.draw()}</div>`
      }`;
  }

  draw() {
    const { bench } = this;
    this.dataset.compiler = this.compiler.build ? "ready" : "starting";
    if (!bench?.session.shown) {
      const waiting = html`<header class="lede"><h1 tabindex="-1">Workshop</h1></header>${this.#status()}<p class="waiting">Opening…</p>`;
      document.title = this.#title;
      render(bench ? waiting : this.#home(), this);
      return;
    }
    const { state, creation } = bench.session;
    const url = pageUrl(WORKSHOP, { own: creation.id });
    if (state === "kept" && location.href !== url) history.replaceState(null, "", url);
    const hadFocus = document.activeElement?.matches("h1");
    render(html`${this.#status()}${bench.draw()}`, this);
    bench.afterDrawing();
    if (hadFocus) this.querySelector("h1")?.focus();
  }
}

customElements.define("ff-workshop", Workshop);
