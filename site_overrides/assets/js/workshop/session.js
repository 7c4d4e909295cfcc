/** @file One creation while it is open: its text, what the compiler makes of it, saving, and undo. */

import { caughtUp, compiledFrom, compileStale, withUses } from "../creations/compiling.js";
import { amendCreation, creations, saveCompiled, saveCreation } from "../creations/store.js";
import { dismiss, notify } from "../notices.js";
import { reasonOf } from "../site.js";
import { inertBlock } from "./first-looks.js";

/** @typedef {import("../creations/store.js").Creation} Creation */
/** @typedef {(string | number)[]} Path */
/** @typedef {[action: string, path: Path, ...values: unknown[]]} Edit One of `_EDITS`, in requests.py. */
/** @typedef {string | any[] | {pairs: [string, any][]}} Value As it is written. */
/** @typedef {{file: string, line: number, severity: string, code: string, cause: string, mend: string, path: Path}} Problem */

/**
 * @typedef {object} Shown
 * @property {string} text
 * @property {string} path
 * @property {string} name
 * @property {string} summary
 * @property {string} page
 * @property {boolean} is_valid
 * @property {{game: string, kind: string, is_variant: boolean} | null} form
 * @property {Value | null} values Null if the YAML cannot be read.
 * @property {Record<string, any> | null} inherited A variant's fields, with those from its base.
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Finished
 * @property {Record<string, string>} uses The ids of the other creations that it names, by their file names.
 * @property {import("../creations/store.js").Playable | null} playable
 * @property {{against: string, headline: string, lines: string[]} | null} changes
 * @property {string[]} formats
 * @property {import("../creations/store.js").Look | null} [look]
 */

const MOST_UNDONE = 200;
const REST_MS = 200;

export class Session {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Finished | null} It may be of a slightly earlier text. */
  finished = null;
  /** The last stat block that could be made. */
  page = "";
  /** @type {any} */
  schema = null;
  /** @type {{entries: Record<string, [string, string][]>, folders: string[]}} */
  choices = { entries: {}, folders: [] };
  /** @type {{earlier: string[], later: string[]}} */
  history = { earlier: [], later: [] };
  /** @type {(Edit | null)[]} Null stands for compiling the text as it is. */
  #queue = [];
  /** The field that is being typed in, and the text before that began. Each key is applied to that text. */
  #typing = { place: "", text: "" };
  #working = /** @type {Promise<void> | null} */ (null);
  #finishing = /** @type {Promise<void> | null} */ (null);
  #rest = 0;
  /** @type {Edit | null | undefined} The one that the compiler has. */
  #current;
  /** @type {Creation[]} The others, as the compiler knows them. */
  #known = [];
  /** Whether the last edit was another tab's. */
  isFollowing = false;
  wasDeleted = false;
  /** Until it is, the form and the stat block are those of its look, and edits wait in the creation. */
  isChecked = false;
  /** Whether it was closed before that. What waits is then carried out by whoever next needs the creation. */
  isAbandoned = false;
  /** @type {import("../creations/store.js").Look | undefined} */
  #look;
  /** The text that the look is of. */
  #base = "";
  /** Called as soon as work begins or a stat block is ready. It must be quick, as `onChange` is not. */
  onProgress = () => {};

  /**
   * @param {import("./compiler.js").Compiler} compiler
   * @param {Creation} creation
   * @param {"kept" | "fresh" | "offered"} state Each is kept once it is edited. An offered one asks to be.
   * @param {() => void} onChange
   * @param {Creation[]} [companions] Others that came in the same link or file.
   */
  constructor(compiler, creation, state, onChange, companions = []) {
    this.compiler = compiler;
    this.creation = creation;
    this.state = state;
    this.onChange = onChange;
    this.companions = companions;
    this.isSaved = true;
    this.#know();
  }

  /**
   * Shows it without the compiler, unless that has answered already.
   * @param {import("../creations/store.js").Look | undefined} look
   * @param {any} schema
   */
  showUnchecked(look, schema) {
    if (this.isChecked) return;
    const { text, name } = this.creation;
    const { form = null, values = null, inherited = null, page = "" } = look ?? {};
    const named = name || String(new Map(/** @type {any} */ (values)?.pairs).get("name") ?? "");
    [this.#base, this.#look, this.schema, this.page] = [text, look, schema, inertBlock(page)];
    this.shown = {
      text,
      name: named,
      path: "",
      summary: "",
      page: this.page,
      is_valid: false,
      problems: [],
      form,
      values: schema ? values : null,
      inherited,
    };
  }

  /** @returns {import("../creations/store.js").Look | undefined} For a link to carry. */
  get look() {
    const { form, values, inherited = null, page = "" } = this.shown ?? {};
    return form && values ? { form, values, inherited, page: inertBlock(page) } : undefined;
  }

  /** @returns {[Path, string][]} What has been typed in the form and in the start form, and is not yet in the text. */
  get typedAhead() {
    const { start, edits = [] } = this.creation.waiting ?? {};
    const written = Object.entries(start?.written ?? start?.query ?? {}).filter(([, typed]) => typed);
    return [...written.map(([name, typed]) => /** @type {[Path, string]} */ ([[name], String(typed)])), ...edits];
  }

  /** @param {[Path, string]} [edit] */
  #wait(edit) {
    const waiting = this.creation.waiting ?? {
      base: this.#base,
      look: this.#look && { ...this.#look, page: this.page },
      edits: [],
    };
    const others = waiting.edits.filter(([path]) => String(path) !== String(edit?.[0]));
    this.creation = { ...this.creation, waiting: { ...waiting, edits: edit ? [...others, edit] : others } };
  }

  #know() {
    this.#known = this.others;
    this.compiler.ask("know", { creations: this.#known });
    this.#enqueue(null);
  }

  get wouldLoseWork() {
    return !this.isSaved || [this.#current, ...this.#queue].some(Boolean);
  }

  get others() {
    return [...this.companions, ...creations()].filter(({ id }) => id !== this.creation.id);
  }

  get isBusy() {
    return this.#working !== null;
  }

  /** @param {Path} path */
  isPending = (path) => this.#queue.some((edit) => edit && String(edit[1]) === String(path));

  /** @param {Edit} edit */
  edit(...edit) {
    if (!this.isChecked) {
      this.#wait([edit[1], String(edit[2])]);
      this.move({});
      return null;
    }
    /* Until an item is seen to go or come, pressing its button again would reach its neighbour. */
    const isRepeat = [this.#current, ...this.#queue].some((each) => JSON.stringify(each) === JSON.stringify(edit));
    if (edit[0] === "set" || !isRepeat) this.#enqueue(edit);
    return this.#working;
  }

  /** @param {string} text As it now is in the YAML editor. */
  type(text) {
    if (this.isChecked) this.#begin("yaml");
    else this.#wait();
    this.#replace(text);
  }

  /** @param {Partial<Creation>} place */
  move(place) {
    this.creation = { ...this.creation, ...place };
    this.#changed();
    this.#enqueue(null);
    if (!this.isChecked) this.onChange();
  }

  /** @param {"earlier" | "later"} way */
  undoOrRedo(way) {
    const text = this.history[way].pop();
    if (text === undefined) return;
    this.history[way === "earlier" ? "later" : "earlier"].push(this.creation.text);
    this.#typing.place = "";
    this.#replace(text);
  }

  /** Takes in what other tabs have saved or deleted. Undo brings this tab's text back. */
  follow() {
    const saved = creations().find(({ id }) => id === this.creation.id);
    const mine = this.creation;
    /* Another tab may have carried out what waits. This one's form knows nothing of that until it is checked. */
    if (!this.isChecked && saved?.updated === mine.updated) return;
    if (!saved) {
      if (this.state === "kept" && this.isSaved) [this.state, this.wasDeleted] = ["offered", true];
    } else if (this.state === "kept" && saved.updated < mine.updated) {
      /* A tab that had not yet heard of this one's last edit has written over it. */
      this.isSaved = saveCreation(mine);
    } else {
      if (saved.text !== mine.text || (saved.waiting && saved.updated > mine.updated)) {
        this.#begin("");
        [this.#queue, this.isFollowing] = [[], true];
      }
      [this.creation, this.state, this.isSaved] = [saved, "kept", true];
      this.showUnchecked(saved.waiting?.look, this.schema);
    }
    const stateOf = (/** @type {Creation[]} */ all) => all.map(({ id, updated }) => id + updated).join();
    if (stateOf([mine, ...this.#known]) !== stateOf([this.creation, ...this.others])) this.#know();
    this.onChange();
  }

  /** The next key starts a new step for undo. */
  pause() {
    if (!this.isBusy) this.#typing.place = "";
  }

  /** Settles once the rest of the site can find it as it is now. */
  async keep() {
    this.#changed();
    this.onChange();
    await this.settled();
  }

  async settled() {
    while (this.#working) await this.#working;
    await this.#finish();
  }

  /** @param {string} text */
  #replace(text) {
    this.#queue = [];
    this.move({ text });
  }

  /** @param {string} place */
  #begin(place) {
    if (place && place === this.#typing.place) return;
    this.#typing = { place, text: this.creation.text };
    this.history = { earlier: [...this.history.earlier, this.creation.text].slice(-MOST_UNDONE), later: [] };
  }

  #changed() {
    [this.state, this.isFollowing] = ["kept", false];
    this.creation = { ...this.creation, updated: Math.max(Date.now(), this.creation.updated + 1) };
    this.companions = this.companions.filter((each) => !saveCreation(each));
    this.isSaved = saveCreation(this.creation) && !this.companions.length;
  }

  /** @param {Creation} made With what the compiler has found. Only the tab that made an edit saves that. */
  #amend(made) {
    this.creation = made;
    if (this.state === "kept" && !this.isFollowing) amendCreation(made);
  }

  /** @param {Edit | null} edit */
  #enqueue(edit) {
    const last = this.#queue.at(-1);
    const isSameField = edit?.[0] === "set" && last?.[0] === "set" && String(edit[1]) === String(last[1]);
    if (isSameField || last === null) this.#queue.pop();
    this.#queue.push(edit);
    if (edit) this.isFollowing = false;
    clearTimeout(this.#rest);
    this.#working ??= this.#work();
    this.onProgress();
  }

  async #work() {
    for (let edit = this.#queue.shift(); edit !== undefined; edit = this.#queue.shift()) {
      this.#current = edit;
      await this.#show(edit).catch((error) => notify("workshop", reasonOf(error)));
      this.#current = null;
      this.onProgress();
      /* The stat block is drawn first, and the form after it. */
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#queue.length) this.onChange();
    }
    this.#working = null;
    this.#rest = setTimeout(() => this.#finish(), REST_MS);
    this.onChange();
  }

  /** @param {Edit | null} edit */
  async #show(edit) {
    await this.compiler.started();
    const asked = this.creation;
    const made = await caughtUp(this.compiler, asked);
    const before = made.text;
    const place = edit?.[0] === "set" ? JSON.stringify(edit[1]) : "";
    const text = place && place === this.#typing.place ? this.#typing.text : before;
    const form = this.isChecked ? this.shown?.form : null;
    /** @type {Shown} */
    const shown = await this.compiler.ask("show", { creation: { ...made, text }, form, edit });
    if (shown.form && JSON.stringify(shown.form) !== JSON.stringify(form)) {
      this.schema = await this.compiler.ask("schema", { form: shown.form });
      this.choices = await this.compiler.ask("choices", { game: shown.form.game });
    }
    if (this.isAbandoned) return;
    if (this.creation !== asked && (asked.waiting || !this.isChecked)) {
      /* More was typed meanwhile, so all that waits is carried out again. */
      if (!this.#queue.length) this.#queue.push(edit);
      return;
    }
    if (asked.waiting) {
      if (!asked.waiting.start) this.history.earlier.push(asked.waiting.base);
      this.creation = made;
      if (this.state === "kept" && !this.isFollowing) this.#changed();
    }
    if (edit && this.creation.text !== before) return;
    if (edit && shown.text !== before) {
      dismiss("workshop");
      this.#begin(place);
      this.creation = { ...this.creation, text: shown.text };
      this.#changed();
    }
    [this.shown, this.page, this.isChecked] = [shown, shown.page || this.page, true];
    if (shown.name && shown.text === this.creation.text) this.#amend({ ...this.creation, name: shown.name });
  }

  async #finish() {
    clearTimeout(this.#rest);
    if (this.isAbandoned) return;
    const earlier = this.#finishing;
    this.#finishing = (async () => {
      await earlier;
      const [creation, known] = [this.creation, this.#known];
      /** @type {Finished} */
      const finished = await this.compiler.ask("finish", { creation });
      this.#amend(withUses(this.creation, finished));
      const isKept = () => this.state === "kept" && !this.isFollowing;
      if (isKept()) await saveCompiled(compiledFrom(creation, finished, known, this.compiler.build));
      this.finished = finished;
      this.onChange();
      if (isKept()) await compileStale(this.compiler, () => this.isBusy);
    })().catch((error) => notify("workshop", `It is not ready to be played. ${reasonOf(error)}`));
    await this.#finishing;
  }
}
