/** @file The entry's text, with its problems marked on their lines. */

import { make } from "../dom.js";
import { ASSETS } from "../site.js";

/**
 * Where a place in one text is in another: in the nearest line that reads the same, or else in the line of its number.
 * @param {number} place
 * @param {string} before
 * @param {string} after
 */
function moved(place, before, after) {
  const [above, lines] = [before.slice(0, place).split("\n"), after.split("\n")];
  const at = above.length - 1;
  const own = before.split("\n")[at];
  const same = [...lines.keys()].filter((each) => lines[each] === own);
  const [line = at] = same.sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  return lines.slice(0, line).reduce((sum, each) => sum + each.length + 1, above[at].length);
}

export class YamlEditor {
  element = make("div", { class: "yaml" });
  /** A site may have been built without the editor, and then this is all there is. */
  #field = make("textarea", { rows: "30", spellcheck: "false", autocapitalize: "off", "aria-label": "YAML" });
  /** @type {any} */
  #editor = null;
  /** @type {import("./session.js").Problem[]} */
  #problems = [];

  /** @param {(text: string) => void} onType */
  constructor(onType) {
    this.element.append(this.#field);
    this.element.addEventListener("input", () => onType(this.#field.value));
    if (document.querySelector('link[href*="vendor/editor/"]')) this.#colour().catch(() => {});
  }

  async #colour() {
    const load = (/** @type {string} */ name) => import(new URL(`vendor/editor/${name}`, ASSETS).href);
    const [{ createEditor }] = await Promise.all([load("index.js"), load("prism/languages/yaml.js")]);
    const plain = this.#field;
    const [hadFocus, { selectionStart, selectionEnd }] = [plain === document.activeElement, plain];
    this.#editor = createEditor(this.element, { language: "yaml", value: plain.value, wordWrap: true });
    this.#field = this.#editor.textarea;
    this.#field.ariaLabel = "YAML";
    plain.remove();
    if (hadFocus) this.#field.focus();
    if (hadFocus) this.#field.setSelectionRange(selectionStart, selectionEnd);
    this.show(plain.value, this.#problems);
  }

  /**
   * @param {string} text
   * @param {import("./session.js").Problem[]} problems
   */
  show(text, problems) {
    this.#problems = problems;
    if (text !== this.#field.value) this.#put(text);
    for (const [number, line] of [...(this.#editor?.lines ?? [])].entries()) {
      const severities = problems.filter((each) => each.line === number).map((each) => each.severity);
      if (severities.length) line.dataset.problem = severities.sort()[0];
      else delete line.dataset.problem;
    }
  }

  /** @param {string} text The cursor stays in its line, though others come and go around it. */
  #put(text) {
    const { value, selectionStart, selectionEnd } = this.#field;
    const hasFocus = this.#field === document.activeElement;
    if (this.#editor) this.#editor.setOptions({ value: text });
    else this.#field.value = text;
    if (hasFocus) this.#field.setSelectionRange(moved(selectionStart, value, text), moved(selectionEnd, value, text));
  }

  /** The line that the cursor is on, from 1. */
  get line() {
    return this.#field.value.slice(0, this.#field.selectionStart).split("\n").length;
  }

  /** @param {number} line */
  goTo(line) {
    const end = this.#field.value.split("\n").slice(0, line).join("\n").length;
    this.#field.focus({ preventScroll: true });
    this.#field.setSelectionRange(end, end);
    this.#editor?.lines[line]?.scrollIntoView({ block: "center" });
  }
}
