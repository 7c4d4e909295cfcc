/** @file The turn summary, for games played by post. It uses only what the engine marks as told to the players. */

const RESULTS = 8;
const LOOK_BACK = 40;

/** @typedef {{label: string, escape: (text: string) => string, bold: (text: string) => string, list: (items: string[]) => string}} Format */

const dashed = (/** @type {string[]} */ items) => items.map((item) => `- ${item}`).join("\n");

/** @type {Record<string, Format>} */
export const FORMATS = {
  markdown: {
    label: "Markdown",
    escape: (text) => text.replace(/[\\`*_[\]<>#|~&]/g, "\\$&"),
    bold: (text) => `**${text}**`,
    list: dashed,
  },
  bbcode: {
    label: "BBCode",
    /* Forums agree on no escape, so brackets become ones that no forum reads as a tag. */
    escape: (text) => text.replaceAll("[", "［").replaceAll("]", "］"),
    bold: (text) => `[b]${text}[/b]`,
    list: (items) => `[list]\n${items.map((item) => `[*]${item}`).join("\n")}\n[/list]`,
  },
  plain: { label: "Plain text", escape: (text) => text, bold: (text) => text, list: dashed },
};

/**
 * @param {import("./fight.js").Fight} fight
 * @param {string} format
 */
export function turnSummary({ name, screen, entries, at }, format) {
  const { escape: safe, bold, list } = Object.hasOwn(FORMATS, format) ? FORMATS[format] : FORMATS.markdown;
  const facts = screen.summary.map((/** @type {string[]} */ [label, value]) => `${label}: ${safe(value)}`);
  const told = entries.slice(Math.max(at - LOOK_BACK, 0), at + 1).filter((entry) => entry.told.length);
  const results = told.slice(-RESULTS).map((entry) => safe(`${entry.told.join(". ")}.`));
  return [bold(safe(name)), list(facts), ...(results.length ? [bold("Latest"), list(results)] : [])].join("\n\n");
}
