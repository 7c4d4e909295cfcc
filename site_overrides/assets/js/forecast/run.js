/** @file Many fights of one encounter, played in batches so short that the engine still answers everyone else. */

import { inReadersWords } from "../answers.js";
import { ask } from "../engine.js";

/** @typedef {{label: string, share: number, text: string, side?: string}} Bar */
/** @typedef {{id: string, title: string, bars: Bar[]}} Chart */
/**
 * @typedef {object} Report All of it is worked out and worded by the engine.
 * @property {string} sentence
 * @property {string} glance
 * @property {string} caution
 * @property {number} margin
 * @property {string} margin_text
 * @property {string} moved
 * @property {number} fights
 * @property {number} wins
 * @property {number} losses
 * @property {number} unfinished
 * @property {number | null} mean_damage
 * @property {Chart[]} charts
 * @property {string[]} assumptions
 * @property {string[]} not_played
 * @property {{label: string, number: number}[]} examples
 * @property {import("../fights/forms.js").Field[]} settings
 */

const BATCH_MS = 100;

export class Run {
  /** @type {Report | null} */
  report = null;
  /** @type {unknown} */
  tally;
  #batch = 1;

  /**
   * @param {string} game
   * @param {object} fight The fields that say which fight is played, and how.
   * @param {{sample: boolean, before: unknown}} wording Those that only the report needs.
   */
  constructor(game, fight, wording) {
    this.game = game;
    this.fight = fight;
    this.wording = wording;
  }

  get played() {
    return this.report?.fights ?? 0;
  }

  /**
   * Plays one batch. A fight's dice follow from its number, so the batches' sizes change no result.
   * @param {number} goal The count of fights that it must not pass.
   * @param {AbortSignal} signal
   */
  async advance(goal, signal) {
    while (!this.report && (await this.#ask("forecast_trials", {})).left) signal.throwIfAborted();
    const [fights, began] = [Math.min(this.#batch, goal - this.played), performance.now()];
    const answer = await this.#ask("forecast", { ...this.wording, fights, tally: this.tally });
    signal.throwIfAborted();
    [this.tally, this.report] = [answer.tally, answer.report];
    this.#batch = Math.max(Math.min(Math.floor((fights * BATCH_MS) / (performance.now() - began)), 4 * fights), 1);
  }

  /** @param {number} number */
  oneFight = (number) => this.#ask("forecast_fight", { number });

  /**
   * @param {string} name
   * @param {object} fields
   */
  async #ask(name, fields) {
    const answer = await ask({ op: `${this.game}.${name}`, ...this.fight, ...fields }, { quiet: true });
    if (!answer.ok) throw new Error(inReadersWords(answer.error ?? ""));
    return answer;
  }
}
