/** @file A fight in play: its log, undo and redo, and keeping all of it saved. The worker holds none of it. */

import { inReadersWords } from "../answers.js";
import { ask } from "../engine.js";
import { carryOn, isCurrent, keepsItsParty, look, notePlay } from "./carrying.js";
import { checked, isRecord, MAX_STEPS, VERSION } from "./files.js";
import { CONTINUED, sinceLastPost } from "./post.js";
import { ConflictError, readFight, writeFight } from "./store.js";

/** @typedef {import("./files.js").Contents} Contents */

/** Starts the route of a creature that has no page. */
export const QUICK = "quick:";

/** Of a kept screen. It goes up whenever the page can no longer draw the screens that were kept before. */
const SCREEN_VERSION = 1;

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {string} game
 * @param {Record<string, unknown>} request
 */
async function play(game, request) {
  const answer = await ask({ op: `${game}.fight`, ...request });
  if (!answer.ok)
    throw new Error(request.action ? inReadersWords(answer.error ?? "") : answer.error?.replaceAll("`", ""));
  return answer;
}

export class Fight {
  /** @type {"saved" | "unsaved" | "conflict"} */
  keeping = "unsaved";
  /** @type {string[]} The ids of the fights that it is a copy of. */
  originals = [];
  /** @type {any} What the engine says to show. */
  screen = null;
  /** @type {any[]} */
  roster = [];
  /** @type {import("./carrying.js").Carry} One from a file or a link is another's, until the GM says otherwise. */
  carry = { route: "", mode: "apart", seen: {} };
  /** How many of the entries are in storage as they are here. */
  #stored = 0;
  #revision = 0;
  /** Whether it was saved before fights kept track of their parties. */
  #isUntracked = false;

  /** @param {Contents} contents */
  constructor({ game, name, cast, at, entries, post, party = "" }) {
    this.carry.route = party;
    this.id = newId();
    this.game = game;
    this.name = name;
    this.cast = cast;
    this.at = at;
    this.entries = entries;
    this.post = post ?? { scene: "", covered: 0, explained: [], withdrawn: [] };
  }

  /** @returns {{id: string, creature?: string, is_guest?: boolean}[]} */
  get heroes() {
    return /** @type {any} */ (this.entries[this.at].state).heroes ?? [];
  }

  /** How often it had been saved, when this page last read or saved it. */
  get revision() {
    return this.#revision;
  }

  /** The route of its party, if that has one. */
  get party() {
    return this.carry.route;
  }

  /**
   * @param {string} game
   * @param {{plan: any, cast: Contents["cast"]}} encounter
   * @param {unknown} roster
   * @param {boolean} [isOwn] Whether it is for the reader's saved party.
   */
  static async start(game, { plan, cast }, roster, isOwn) {
    const answer = await play(game, { plan, cast, roster });
    const entries = [{ ...answer.entry, state: answer.state }];
    const name = plan.name || `Against ${cast.find((sheet) => !sheet.is_hero)?.name}`;
    const fight = new Fight({ game, name, cast, at: 0, entries, party: plan.party_route });
    [fight.screen, fight.roster] = [answer.screen, answer.roster];
    if (isOwn) fight.carry.mode = "saves";
    look(fight);
    fight.post.scene = plan.description ?? "";
    return fight;
  }

  /** @param {Contents} contents They are refused unless the engine can show them. */
  static async from(contents) {
    const fight = new Fight(contents);
    await fight.#show(fight.at);
    return fight;
  }

  /** @param {string} id */
  static async open(id) {
    return (await Fight.read(id)).confirm();
  }

  /** @param {string} id Until it is confirmed, its screen is the one that was kept, if that still holds. */
  static async read(id) {
    const [head, entries] = await readFight(id).catch(() => {
      throw new Error("This browser has blocked its storage.");
    });
    if (!head) throw new Error("It is not saved in this browser. To move a fight here, export it and import it.");
    const fight = new Fight(checked({ ...head, entries }));
    fight.id = id;
    fight.keeping = "saved";
    if (isRecord(head.carry) && isRecord(head.carry.seen)) fight.carry = head.carry;
    else fight.#isUntracked = entries[0].title !== CONTINUED;
    fight.#revision = head.revision;
    fight.#stored = entries.length;
    const screen = head.shown?.version === SCREEN_VERSION ? head.shown.screen : null;
    /* A fight that has not begun is about to take its party as that now is. */
    if (screen?.has_begun || keepsItsParty(fight) || isCurrent(fight)) fight.screen = screen;
    return fight;
  }

  /** Waits for the engine's own screen. */
  async confirm() {
    await this.#show(this.at);
    if (this.#isUntracked) {
      /* If it has ended, it left its numbers in storage. */
      [this.carry.mode, this.#isUntracked] = ["saves", false];
      if (this.screen.ended) this.carry.seen = { "": JSON.stringify(this.screen.party) };
      else look(this);
    }
    return this;
  }

  /**
   * @param {object} action
   * @param {Contents["cast"][number]} [newcomer] A creature that the action needs a copy of.
   */
  async act(action, newcomer) {
    if (this.at + 1 >= MAX_STEPS) throw new Error(`The limit is ${MAX_STEPS.toLocaleString("en")} steps in a fight.`);
    const cast = newcomer ? [...this.cast, newcomer] : this.cast;
    const answer = await play(this.game, { cast, state: this.entries[this.at].state, action });
    const before = { ...this };
    [this.cast, this.screen, this.roster] = [cast, answer.screen, answer.roster];
    notePlay(this, before);
    carryOn(this, before, false);
    /* Steps that were posted and then undone are about to go, and the next post must say so. */
    this.post = {
      ...this.post,
      covered: Math.min(this.post.covered, this.at + 1),
      withdrawn: sinceLastPost(this).withdrawn,
    };
    this.entries.length = ++this.at;
    this.#stored = Math.min(this.#stored, this.at);
    this.entries.push({ ...answer.entry, state: answer.state });
    await this.save();
  }

  /**
   * It starts the log afresh, since an undo must not bring back a party as it no longer is.
   * @param {any} plan One that has only its party.
   * @param {Contents["cast"]} cast
   * @param {object[]} roster
   */
  async setParty(plan, cast, roster) {
    const action = { do: "set_party", plan, roster };
    /* The state still names the heroes who are leaving. */
    const leaving = this.cast.filter((sheet) => !cast.some(({ route }) => route === sheet.route));
    const answer = await play(this.game, { cast: [...cast, ...leaving], state: this.entries[this.at].state, action });
    [this.cast, this.screen, this.roster] = [cast, answer.screen, answer.roster];
    [this.entries, this.at, this.#stored] = [[{ ...answer.entry, state: answer.state }], 0, 0];
    this.post = { ...this.post, covered: Math.min(this.post.covered, 1) };
    this.carry = { route: plan.party_route ?? "", mode: "saves", seen: {} };
    look(this);
    await this.save();
  }

  /**
   * A copy of a creature that has only a name and health.
   * @param {{name?: string, health?: number}} given
   */
  async quickCreature({ name = "", health }) {
    const answer = await ask({ op: `${this.game}.quick_creature`, route: `${QUICK}${newId()}`, name, health });
    if (!answer.ok) throw new Error(inReadersWords(answer.error ?? ""));
    return answer.creature;
  }

  /**
   * @param {-1 | 1} by Undo, or redo.
   * @returns {Promise<boolean>} Whether the saved party has gone with it.
   */
  async move(by) {
    if (!this.entries[this.at + by]) return false;
    const before = { ...this };
    await this.#show(this.at + by);
    const hasCarried = carryOn(this, before, by < 0);
    await this.save();
    return hasCarried;
  }

  /** After a failure the fight goes on in the page, and the next save that works catches up. */
  async save() {
    const { id, game, name, cast, at, post, carry } = this;
    const progress = this.screen.figures.map((/** @type {string[]} */ pair) => pair.join(" ")).join(" · ");
    const head = {
      version: VERSION,
      id,
      game,
      name,
      cast,
      at,
      post,
      carry,
      progress,
      shown: { version: SCREEN_VERSION, screen: this.screen },
      revision: this.#revision,
      updated: Date.now(),
    };
    try {
      await writeFight(head, this.#stored, this.entries.slice(this.#stored));
      this.#revision++;
      this.#stored = this.entries.length;
      this.keeping = "saved";
    } catch (error) {
      this.keeping = error instanceof ConflictError ? "conflict" : "unsaved";
    }
  }

  /** Whether another page has saved it since, while this one has nothing to lose. */
  async isBehind() {
    return this.keeping === "saved" && (await readFight(this.id))[0]?.revision !== this.#revision;
  }

  async saveAsCopy() {
    this.originals.push(this.id);
    this.id = newId();
    this.name += " (copy)";
    this.#revision = this.#stored = 0;
    await this.save();
  }

  /** @param {number} at */
  async #show(at) {
    const { screen, roster } = await play(this.game, { cast: this.cast, state: this.entries[at].state });
    [this.screen, this.roster, this.at] = [screen, roster, at];
  }
}
