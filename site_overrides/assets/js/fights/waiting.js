/**
 * @file The taps that are made before the engine is ready. They are made on a screen that the build or an earlier
 * visit left, so each is taken only if the engine's own screen still offers it, in the same words.
 */

import { html, nothing } from "../../vendor/lit-html.js";
import { reasonOf } from "../site.js";
import { recall, remember } from "../storage.js";
import { onRestored } from "../stored-changes.js";

/**
 * @typedef {object} Tap
 * @property {string} title
 * @property {string} [place]
 * @property {Record<string, unknown>} [action] A control's.
 * @property {Record<string, any>} [values] What was typed in its form.
 * @property {-1 | 1} [by] Undo or redo, in place of an action.
 * @property {string} [add] A creature to add, in place of one.
 * @property {string} [stamp] How things stood when it was made.
 */

/** @type {(part: any, isWanted: (part: any) => boolean) => any} */
function search(part, isWanted) {
  if (!part || typeof part !== "object") return;
  if (isWanted(part)) return part;
  for (const inner of Object.values(part)) {
    const found = search(inner, isWanted);
    if (found) return found;
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * What a tap would do on a screen, and to whom. Nothing, if the screen does not offer it.
 * @param {object} screen
 * @param {Omit<Tap, "title">} tap
 */
export function titleOf(screen, { place, action, values = {} }) {
  const partAt = (/** @type {unknown} */ id) => search(screen, (each) => each.id === id && (each.name || each.title));
  const isControl = (/** @type {any} */ each) => each.label && isSame(each.action, action);
  const control = search(partAt(place), isControl) ?? search(screen, isControl);
  const nameAt = (/** @type {unknown} */ id) => partAt(id)?.name ?? partAt(id)?.title;
  const aimedAt = /** @type {{id: string}[]} */ (values.targets ?? []).map(({ id }) => id);
  const [holder, targets] = [
    !aimedAt.includes(place ?? "") && nameAt(place),
    aimedAt.flatMap((id) => nameAt(id) ?? []),
  ];
  const words = [
    holder && `${holder}:`,
    control?.label,
    String(values.amount ?? ""),
    targets.length && `on ${targets.join(", ")}`,
  ];
  return control ? words.filter(Boolean).join(" ") : "";
}

export class Waiting {
  /** Whether taps are to wait. */
  isOn = false;
  /** @type {Tap[]} */
  taps = [];
  #key = "";
  #stamp = "";

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /**
   * @param {string} subject What is being played.
   * @param {string} stamp It changes whenever that does.
   */
  begin(subject, stamp) {
    if (!this.#key) {
      addEventListener("pagehide", () => this.taps.length && remember(this.#key, this.taps, "sessionStorage"));
      onRestored(() => {
        if (!this.isOn) return;
        this.#takeBack();
        this.draw();
      });
    }
    [this.isOn, this.#key, this.#stamp] = [true, `waiting:${subject}`, stamp];
    this.#takeBack();
  }

  /** Taps are in storage only between two pages of a tab. So a reload has them, and a copy of the tab does not. */
  #takeBack() {
    const kept = recall(this.#key, "sessionStorage");
    this.taps = Array.isArray(kept) ? kept.filter((tap) => tap?.title) : [];
    if (this.taps.length) remember(this.#key, [], "sessionStorage");
  }

  /** @param {unknown} action Whether a button that has no form is waiting. */
  has = (action) => this.taps.some((tap) => !tap.values && isSame(tap.action, action));

  /** @param {Tap} tap A button that is pressed again still counts once. A form has to be filled in again. */
  add(tap) {
    if (!(tap.action && this.has(tap.action))) this.taps.push({ ...tap, stamp: this.#stamp });
    this.draw();
  }

  /** @param {Tap | undefined} tap */
  cancel(tap) {
    this.taps = this.taps.filter((each) => each !== tap);
    this.draw();
  }

  /**
   * Takes the taps in order, and then says which of them could not be taken.
   * @param {string} stamp How things stand now.
   * @param {() => object} screen The engine's.
   * @param {(tap: Tap) => Promise<unknown>} take
   */
  async finish(stamp, screen, take) {
    const missed = [];
    for (let tap = this.taps.shift(); tap; tap = this.taps.shift()) {
      try {
        if (tap.stamp !== stamp && !tap.add) throw new Error("Things have changed since, perhaps in another tab.");
        if (tap.action && titleOf(screen(), tap) !== tap.title) throw new Error("It is no longer offered.");
        await take(tap);
      } catch (error) {
        missed.push(`“${tap.title}” was not taken. ${reasonOf(error)}`);
      }
    }
    this.isOn = false;
    if (missed.length) throw new Error(missed.join(" "));
  }

  list() {
    if (!this.isOn) return nothing;
    const item = (/** @type {Tap} */ tap) =>
      html`<li><span>${tap.title}</span><button type="button" class="quiet square" aria-label="Cancel ${tap.title}" @click=${() => this.cancel(tap)}>×</button></li>`;
    return html`<div class="queued" role="group" aria-label="Waiting for the rules engine">
      <p><span role="status">${this.taps.length ? `Waiting for the rules engine: ${this.taps.length}` : "Starting the rules engine…"}</span>
        <progress data-start value="0" aria-busy="true" aria-label="The engine's start"></progress></p>
      <ol ?hidden=${!this.taps.length}>${this.taps.map(item)}</ol></div>`;
  }
}
