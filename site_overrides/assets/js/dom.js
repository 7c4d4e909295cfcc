/** @file Builds the few elements that every page may need, without loading lit-html. */

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [symbol] Shown in place of the label.
 */
export function makeButton(label, action, symbol) {
  /** @type {Record<string, string>} */
  const attributes = symbol ? { class: "quiet square", "aria-label": label, title: label } : { class: "primary" };
  const button = make("button", { type: "button", ...attributes }, symbol ?? label);
  button.addEventListener("click", action);
  return button;
}
