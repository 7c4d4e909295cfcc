/** @file The box that a stat block is pasted into, with marks behind the lines that could not be placed. */

import { html } from "../../vendor/lit-html.js";
import { typedIn } from "../fields.js";
import { recall, remember } from "../storage.js";

const STORED = "pasted";

export class PasteBox {
  text = "";
  /** Whether the text is nowhere else, so that nothing may take its place. */
  isTyped = false;
  /** @type {string[]} The lines as they were read. */
  #lines = [];
  /** @type {Record<number, string>} The severity of each of those that has a mark, by its number. */
  #marks = {};

  /**
   * @param {() => void} onChanged
   * @param {() => void} onPasted
   */
  constructor(onChanged, onPasted) {
    this.onChanged = onChanged;
    this.onPasted = onPasted;
    Object.assign(this, recall(STORED, "sessionStorage"));
  }

  /** @param {string} text It goes under anything that was typed. */
  put(text) {
    this.#keep((this.isTyped ? `${this.text.trimEnd()}\n\n` : "") + text.replace(/\r\n?/g, "\n"));
  }

  /** @param {string} text */
  #keep(text) {
    this.text = text;
    remember(STORED, { text, isTyped: this.isTyped }, "sessionStorage");
  }

  /**
   * @param {string} text What was read. The box may have been typed in since.
   * @param {Record<number, string>} marks
   */
  mark(text, marks) {
    [this.#lines, this.#marks] = [text.split("\n"), marks];
  }

  /** @param {InputEvent} event */
  #write(event) {
    const hasArrived = ["insertFromPaste", "insertFromDrop"].includes(event.inputType);
    const text = typedIn(event);
    this.isTyped = Boolean(text.trim()) && (this.isTyped || !hasArrived);
    this.#keep(text);
    if (hasArrived) this.onPasted();
    else this.onChanged();
  }

  /** A line keeps its mark until it is changed, and while lines come and go above it. */
  #backdrop() {
    const lines = this.text.split("\n");
    const shift = lines.length - this.#lines.length;
    /** @type {(string | import("../../vendor/lit-html.js").TemplateResult)[]} */
    const parts = [""];
    for (const [at, line] of lines.entries()) {
      const was = [at, at - shift].find((each) => this.#lines[each] === line) ?? -1;
      const severity = line.trim() && this.#marks[was + 1];
      if (severity) parts.push(html`<mark class=${severity}>${line}</mark>`, "\n");
      else parts[parts.length - 1] += `${line}\n`;
    }
    return parts;
  }

  /** @param {string} label */
  draw(label) {
    return html`<label class="field" for="_pasted">${label}</label>
      <div class="pasted"><div>
        <div aria-hidden="true">${this.#backdrop()}</div>
        <textarea id="_pasted" spellcheck="false" .value=${this.text} @input=${(/** @type {InputEvent} */ event) => this.#write(event)}></textarea>
      </div></div>`;
  }
}
