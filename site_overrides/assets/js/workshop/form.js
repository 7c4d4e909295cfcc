/** @file The form that is drawn from an entry's schema. It only sends edits: the compiler changes the text. */

import { html, nothing } from "../../vendor/lit-html.js";
import { capitalised, typedIn } from "../fields.js";
import { fold } from "../site.js";
import { labelOf, wordsOf } from "./wording.js";

/** @typedef {import("./session.js").Path} Path */
/**
 * @typedef {object} Part One field or item.
 * @property {Path} path
 * @property {string} label
 * @property {any} schema
 * @property {any} value As it is written, if it is.
 * @property {any} inherited What a variant has here, by its base if not by its own text.
 * @property {any} [example] What its game gives as an example of it.
 */

export const keyOf = (/** @type {Path} */ path) => JSON.stringify(path);

const pairsOf = (/** @type {any} */ value) => /** @type {Map<string, any>} */ (new Map(value?.pairs));
const hasType = (/** @type {any} */ schema, /** @type {string} */ type) => [schema.type].flat().includes(type);
const isOn = (/** @type {unknown} */ value) => /^(true|yes|on|y)$/i.test(String(value));

/**
 * What is written decides, since an author may give a list or a set of fields on one line.
 * @param {Part} part
 */
function shapeOf({ schema, value }) {
  if (value) return Array.isArray(value) ? "list" : value.pairs ? "fields" : "line";
  if (hasType(schema, "array")) return schema["x-split"] && !schema.items?.["x-reference"] ? "line" : "list";
  return hasType(schema, "object") ? "fields" : "line";
}

export class Form {
  /** @type {Set<string>} Empty fields that the reader has asked for, or is in. */
  revealed = new Set();
  /** @type {Map<string, boolean>} Items that the reader has opened or closed. */
  unfolded = new Map();

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.session = bench.session;
    for (const [path] of this.session.creation.waiting?.edits ?? []) this.reveal(path);
    for (const [path] of this.session.typedAhead) this.revealed.add(keyOf(path));
  }

  draw() {
    const { shown, schema, choices, isChecked } = this.session;
    const absence = isChecked
      ? "The form comes back once the YAML can be read."
      : "The form appears once the compiler has read the YAML.";
    if (!shown?.values) return html`<p class="aside">${absence}</p>`;
    const options = (/** @type {string[][]} */ named) =>
      named.map(([id, name]) => html`<option value=${id}>${name}</option>`);
    return html`${this.#fields({ path: [], label: "", schema: schema ?? {}, value: shown.values, inherited: shown.inherited })}
      ${Object.entries(choices.entries).map(([kind, named]) => html`<datalist id="_of-${kind}">${options(named)}</datalist>`)}`;
  }

  /**
   * Brings each input up to date, unless what is in it is newer than the text.
   * @param {Element} within
   */
  refresh(within) {
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll("[data-value]"))) {
      const { value = "", path = "[]" } = input.dataset;
      const isTypedIn = input === document.activeElement && input.matches("textarea, [type=text]");
      if ((isTypedIn && !this.session.isFollowing) || this.session.isPending(JSON.parse(path))) continue;
      if (input.type === "checkbox") input.checked = isOn(value);
      else if (input.value !== value) input.value = value;
    }
  }

  /** Fields can be typed in at once, but only the compiler adds, moves and removes items. */
  get #mustWait() {
    return !this.session.isChecked;
  }

  /** @param {Path} path Its field is drawn from now on, and so are those that it is in. */
  reveal(path) {
    for (const at of path.keys()) {
      this.revealed.add(keyOf(path.slice(0, at + 1)));
      this.unfolded.set(keyOf(path.slice(0, at + 1)), true);
    }
  }

  /** @param {Path} path */
  #problemsWithin = (path) =>
    (this.session.shown?.problems ?? []).filter((each) => path.every((step, at) => each.path[at] === step));

  /** @param {Path} path @param {boolean} [isLeaf] */
  #messages(path, isLeaf) {
    const own = this.#problemsWithin(path).filter((each) => isLeaf || each.path.length === path.length);
    return own.map((each) => html`<p class="message ${each.severity}">${wordsOf(each)}</p>`);
  }

  /**
   * @param {Part} part
   * @returns {unknown}
   */
  #part(part) {
    const shape = shapeOf(part);
    if (part.schema["x-reference"] && hasType(part.schema, "object")) {
      /* It names an entry, or else has fields of its own. */
      return html`${this.#line({ ...part, value: shape === "line" ? part.value : "" })}
        ${shape === "fields" ? html`<fieldset><legend>Or its numbers</legend>${this.#fields(part)}</fieldset>` : nothing}`;
    }
    if (shape === "line") return this.#line(part);
    return html`<fieldset data-path=${keyOf(part.path)} data-help=${part.schema.description ?? ""} tabindex="-1">
      <legend>${part.label}</legend>${shape === "list" ? this.#list(part) : this.#fields(part)}</fieldset>`;
  }

  /** @param {Part} part */
  #fields({ path, schema, value, inherited, example }) {
    const [written, known] = [pairsOf(value), schema.properties ?? {}];
    const partOf = (/** @type {string} */ name) => ({
      path: [...path, name],
      label: labelOf(name, known[name]),
      schema: known[name] ?? schema.additionalProperties ?? {},
      value: written.get(name),
      inherited: inherited?.[name],
      example: example?.[name] ?? known[name]?.["x-example"],
    });
    /* An inherited item is renamed in its Name. */
    const isVariantsItem = this.session.shown?.form?.is_variant && path.length === 2;
    const isImplied = (/** @type {string} */ name) => known[name].const || (isVariantsItem && name === "rename");
    const offered = Object.keys(known).filter(
      (name) => !isImplied(name) || this.#problemsWithin([...path, name]).length,
    );
    const isSmall = offered.length <= 6 && offered.every((name) => shapeOf(partOf(name)) === "line");
    const isDrawn = (/** @type {string} */ name) =>
      written.has(name) ||
      schema.required?.includes(name) ||
      inherited?.[name] !== undefined ||
      Array.isArray(known[name]["x-example"]) ||
      (isSmall && !(isVariantsItem && name === "remove")) ||
      example?.[name] !== undefined ||
      this.revealed.has(keyOf([...path, name])) ||
      this.#problemsWithin([...path, name]).length > 0;
    const hidden = offered.filter((name) => !isDrawn(name));
    const add = (/** @type {Event} */ event) => {
      const name = typedIn(event);
      /** @type {HTMLSelectElement} */ (event.target).value = "";
      this.bench.goTo([...path, name]);
    };
    const others = [...written.keys()].filter((name) => !(name in known));
    return html`${path.length ? this.#messages(path) : nothing}<div class="parts">
      ${offered.map((name) => (isDrawn(name) ? this.#part(partOf(name)) : nothing))}
      ${others.map((name) => this.#keyed(partOf(name)))}</div>
      ${schema.additionalProperties ? this.#newKey(path) : nothing}
      ${
        hidden.length
          ? html`<select class="adding" aria-label="Add a field${path.length ? ` to ${this.#titleOf(value)}` : ""}" @change=${add}>
        <option value="">Add a field…</option>${hidden.map((name) => html`<option value=${name}>${labelOf(name, known[name])}</option>`)}</select>`
          : nothing
      }`;
  }

  /** @param {Part} part One whose name is the author's, or is misspelt. */
  #keyed(part) {
    const name = String(part.path.at(-1));
    const rename = (/** @type {Event} */ event) => this.session.edit("rename", part.path, typedIn(event));
    return html`<div class="keyed"><label class="field">Name<input type="text" data-value=${name} ?disabled=${this.#mustWait} @change=${rename}></label>
      ${this.#part({ ...part, label: name })}${this.#button("×", `Remove ${name}`, "remove", part.path)}</div>`;
  }

  /** @param {Path} path */
  #newKey(path) {
    const add = async (/** @type {Event} */ event) => {
      const name = typedIn(event).trim();
      /** @type {HTMLInputElement} */ (event.target).value = "";
      if (!name) return;
      await this.session.edit("put", [...path, name], "");
      this.bench.goTo([...path, name]);
    };
    return html`<input type="text" class="adding" placeholder="Add one by name…" aria-label="Add to ${path.at(-1)}" ?disabled=${this.#mustWait} @change=${add}>`;
  }

  /** @param {Part} part */
  #list({ path, label, schema, value, inherited, example }) {
    const items = /** @type {any[]} */ (value || []);
    const bases = Array.isArray(inherited) ? inherited : [];
    const isByName =
      Boolean(schema.items?.properties?.remove) && bases.every((each) => each?.name && typeof each.name === "string");
    const nameOf = (/** @type {any} */ item) => fold(String(pairsOf(item).get("name") ?? ""));
    const add = async (/** @type {unknown} */ item) => {
      await this.session.edit("add", path, item);
      this.bench.goTo([...path, items.length]);
    };
    if (!isByName && bases.length && !items.length) {
      return html`<p class="aside">As in its base.
        <button type="button" aria-label="Change ${label}" ?disabled=${this.#mustWait} @click=${() => this.session.edit("put", path, bases)}>Change</button></p>`;
    }
    const untouched = isByName ? bases.filter(({ name }) => !items.map(nameOf).includes(fold(name))) : [];
    const fromBase = (
      /** @type {any} */ { name },
    ) => html`<div class="inherited"><span>${name} <small>as in its base</small></span>
      <button type="button" class="quiet" aria-label="Change ${name}" ?disabled=${this.#mustWait} @click=${() => add({ name })}>Change</button>
      <button type="button" class="quiet" aria-label="Remove ${name}" ?disabled=${this.#mustWait} @click=${() => this.session.edit("add", path, { name, remove: true })}>Remove</button></div>`;
    const drawn = items.map((item, at) => {
      const base = isByName ? bases.find(({ name }) => nameOf(item) === fold(name)) : undefined;
      const part = {
        path: [...path, at],
        label: `${label} ${at + 1}`,
        schema: schema.items ?? {},
        value: item,
        inherited: base,
        example: example?.[0],
      };
      return this.#item(part, items.length, items.length <= (schema.minItems ?? 0) && items.length === schema.maxItems);
    });
    return html`${this.#messages(path)}${untouched.map(fromBase)}${drawn}
      ${items.length >= schema.maxItems ? nothing : html`<button type="button" class="adding" ?disabled=${this.#mustWait} @click=${() => add(null)}>Add to ${label.toLowerCase()}</button>`}`;
  }

  /** @param {any} value */
  #titleOf = (value) => String(pairsOf(value).get("name") || "this item");

  /**
   * @param {Part} part
   * @param {number} count
   * @param {boolean} isFixed
   */
  #item(part, count, isFixed) {
    const [at, list, key] = [Number(part.path.at(-1)), part.path.slice(0, -1), keyOf(part.path)];
    const name = pairsOf(part.value).get("name") || part.label;
    const tools = isFixed
      ? nothing
      : html`<span class="tools">${at ? this.#button("↑", `Move ${name} up`, "move-down", [...list, at - 1]) : nothing}${this.#button("×", `Remove ${name}`, "remove", part.path)}</span>`;
    if (shapeOf(part) !== "fields") return html`<div class="item">${this.#part(part)}${tools}</div>`;
    const faults = this.#problemsWithin(part.path).length;
    const toggle = (/** @type {Event} */ event) =>
      this.unfolded.set(key, /** @type {HTMLDetailsElement} */ (event.target).open);
    return html`<div class="item"><details data-path=${key} .open=${this.unfolded.get(key) ?? (count === 1 || part.path.length > 2)} @toggle=${toggle}>
      <summary>${name}${isOn(pairsOf(part.value).get("remove")) ? html` <small>removed</small>` : nothing}${faults ? html` <b class="flag">${faults} to mend</b>` : nothing}</summary>
      ${this.#fields(part)}</details>${tools}</div>`;
  }

  /**
   * @param {string} symbol
   * @param {string} label
   * @param {string} action
   * @param {Path} path
   */
  #button(symbol, label, action, path) {
    const press = async () => {
      await this.session.edit(action, path);
      this.bench.focus(path.slice(0, -1));
    };
    return html`<button type="button" class="quiet square" aria-label=${label} title=${label} ?disabled=${this.#mustWait} @click=${press}>${symbol}</button>`;
  }

  /** @param {Part} part */
  #line({ path, label, schema, value: written = "", inherited, example }) {
    const key = keyOf(path);
    const value = this.session.typedAhead.findLast(([each]) => keyOf(each) === key)?.[1] ?? written;
    const messages = this.#messages(path, !hasType(schema, "object"));
    const isInvalid = this.#problemsWithin(path).some((each) => each.severity === "error") || nothing;
    const usual = [inherited ?? schema.default ?? ""]
      .flat()
      .filter((each) => typeof each !== "object")
      .join(", ");
    const set = (/** @type {string} */ typed) => {
      this.revealed.add(key);
      this.session.edit("set", path, typed);
    };
    const write = (/** @type {Event} */ event) => set(typedIn(event));
    const isNumber = hasType(schema, "integer") || hasType(schema, "number");
    const isProse = schema.contentMediaType === "text/markdown" || value.includes("\n");
    let input;
    if (schema.type === "boolean") {
      const tick = (/** @type {any} */ { target }) =>
        set(target.checked ? "true" : isOn(usual) && !isOn(value) ? "false" : "");
      input = html`<label class="switch"><input type="checkbox" data-path=${key} data-value=${value || usual} @change=${tick}>${label}</label>`;
    } else if (schema.enum) {
      const chosen = schema.enum.find((/** @type {string} */ each) => fold(String(each)) === fold(value)) ?? value;
      input = html`<label class="field">${label}<select aria-label=${label} data-path=${key} data-value=${chosen} aria-invalid=${isInvalid} @change=${write}>
        <option value="">${usual && !value ? `(${usual})` : "—"}</option>
        ${[...new Set([...schema.enum, chosen])].filter(Boolean).map((each) => html`<option value=${each}>${capitalised(String(each))}</option>`)}</select></label>`;
    } else if (isProse) {
      const hint = usual || (example ? `Such as: ${example}` : "");
      input = html`<label class="field">${label}<textarea rows=${Math.min(Math.ceil(((value || hint).length + 1) / 40), 8)} data-path=${key} data-value=${value}
        placeholder=${hint} aria-invalid=${isInvalid} @input=${write}></textarea></label>`;
    } else {
      input = html`<label class="field">${label}<input type="text" autocomplete="off" autocapitalize="off" data-path=${key} data-value=${value} placeholder=${usual}
        inputmode=${schema.type === "integer" && schema.minimum >= 0 ? "numeric" : nothing} aria-invalid=${isInvalid}
        list=${schema["x-reference"]?.[0] ? `_of-${schema["x-reference"][0]}` : nothing} @input=${write}></label>`;
    }
    const size = isProse ? "whole" : isNumber ? "short" : "medium";
    return html`<div class="line ${size}" data-help=${schema.description ?? ""}>${input}</div>${messages}`;
  }
}
