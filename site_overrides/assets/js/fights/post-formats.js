/** @file A post in each forum's markup. Whatever a reader typed stays text. */

/**
 * @typedef {object} Format
 * @property {string} label
 * @property {(text: string) => string} safe
 * @property {(text: string) => string} bold
 * @property {(text: string) => string} italic
 * @property {(text: string, address: string) => string} link
 * @property {(items: string[]) => string} list
 * @property {(name: string, words: string) => string} spoiler It is given text that is not yet safe.
 * @property {number} [most] Characters in one message.
 */

/** An escape can double a piece's length, and a spoiler's marks must stay in one message with it. */
const LONGEST_PIECE = 900;

const dashed = (/** @type {string[]} */ items) => items.map((item) => `- ${item}`).join("\n");
const starred = (/** @type {string} */ text) => `**${text}**`;

/** @param {string} text */
const markdown = (text) =>
  text
    .replace(/[\\`*_[\]<>#|~&]/g, "\\$&")
    .replace(/^[ \t]+/gm, "")
    .replace(/^[-+=]/gm, "\\$&")
    .replace(/^(\d+)([.)])/gm, "$1\\$2");

/** @param {string} text Nobody is called by a name that starts with @. */
const discord = (text) => markdown(text).replaceAll("\\&", "&").replaceAll("@", "@\u200b");

/** @param {string} text Forums agree on no escape, so brackets become ones that no forum reads as a tag. */
const bbcode = (text) => text.replaceAll("[", "［").replaceAll("]", "］");

/** @param {string} text Broken at spaces where it can be, into pieces that each fit a message. */
const pieces = (text) =>
  text.match(new RegExp(`\\S.{0,${LONGEST_PIECE / 2}}(?=\\s|$)|\\S{1,${LONGEST_PIECE / 2}}`, "gsu")) ?? [];

/** @type {Record<string, Format>} */
export const FORMATS = {
  markdown: {
    label: "Markdown",
    safe: markdown,
    bold: starred,
    italic: (text) => `*${text}*`,
    link: (text, address) => `[${text}](${address})`,
    list: dashed,
    spoiler: (name, words) =>
      `<details><summary>${name.replace(/[&<>]/g, (each) => `&#${each.charCodeAt(0)};`)}</summary>\n\n${markdown(words)}\n\n</details>\n`,
  },
  discord: {
    label: "Discord",
    safe: (text) => (text.length > LONGEST_PIECE ? pieces(text).map(discord).join("\n") : discord(text)),
    bold: starred,
    italic: (text) => `*${text}*`,
    link: (text, address) => `[${text}](${address})`,
    list: dashed,
    spoiler: (name, words) =>
      `${starred(discord(name))} ${pieces(words)
        .map((each) => `||${discord(each)}||`)
        .join("\n")}`,
    most: 2000,
  },
  bbcode: {
    label: "BBCode",
    safe: bbcode,
    bold: (text) => `[b]${text}[/b]`,
    italic: (text) => `[i]${text}[/i]`,
    link: (text, address) => `[url=${address}]${text}[/url]`,
    list: (items) => `[list]\n${items.map((item) => `[*]${item}`).join("\n")}\n[/list]`,
    spoiler: (name, words) => `[b]${bbcode(name)}[/b] [spoiler]${bbcode(words)}[/spoiler]`,
  },
  plain: {
    label: "Plain text",
    safe: (text) => text,
    bold: (text) => text,
    italic: (text) => text,
    link: (text, address) => (text === address ? text : `${text} (${address})`),
    list: dashed,
    spoiler: (name, words) => `${name}: ${words}`,
  },
};

/* An escape, a link, a bare address, strong words or emphasised ones. */
const MARKED =
  /\\(?<sign>[!-/:-@[-`{-~])|\[(?<label>(?:\\.|[^\\[\]])+)\]\((?<address>https?:\/\/(?:[^\s()[\]<>"]|\([^\s()[\]<>"]*\))+|mailto:[^\s()[\]<>"]+)\)|(?<bare>https?:\/\/[^\s[\]<>"*\\]*[\w/])|\*\*(?=\S)(?<strong>(?:\\.|[^\\\n])+?)(?<=\S)\*\*(?!\*)|\*(?<stressed>(?![\s*])(?:\\.|\*\*[^*\n]+\*\*|[^\\*\n])+)(?<=\S)\*|(?<![\p{L}\d_])_(?<under>(?=\S)[^_\n]+)(?<=\S)_(?![\p{L}\d_])/gu;

/**
 * A scene's emphasis and links, as a forum writes them. All else in it stays text.
 * @param {string} prose
 * @param {Format} format
 * @returns {string}
 */
function converted(prose, format) {
  let [done, text, reached] = ["", "", 0];
  /* The letter keeps a piece that follows a mark from being escaped as the start of a line. */
  const safe = () => (done ? format.safe(`a${text}`).slice(1) : format.safe(text));
  for (const { 0: whole, index, groups = {} } of prose.matchAll(MARKED)) {
    const { sign = "", label, address, bare, strong, stressed, under } = groups;
    [text, reached] = [text + prose.slice(reached, index) + sign, index + whole.length];
    if (sign) continue;
    const inner = converted(label ?? strong ?? stressed ?? under ?? "", format);
    done +=
      safe() + (bare ?? (label ? format.link(inner, address) : strong ? format.bold(inner) : format.italic(inner)));
    text = "";
  }
  text += prose.slice(reached);
  return done + safe();
}

/**
 * @param {string} title
 * @param {import("./post.js").Section[]} sections
 * @param {string} format
 * @returns {string[]} One message, or as many as the forum's limit calls for.
 */
export function messagesOf(title, sections, format) {
  const chosen = Object.hasOwn(FORMATS, format) ? FORMATS[format] : FORMATS.markdown;
  const { safe, bold, list, spoiler, most = Infinity } = chosen;
  const blocks = sections.flatMap(({ title, text, items, notes }) => [
    title && bold(title),
    text && converted(text, chosen),
    items && list(items.map(safe)),
    notes?.map(({ name, words }) => spoiler(name, words)).join("\n"),
  ]);
  const messages = [""];
  const lines = [bold(safe(title.trim())), ...blocks].filter(Boolean).join("\n\n").split("\n");
  for (const line of lines.flatMap((each) => (each.length < most ? each : pieces(each)))) {
    if (messages[messages.length - 1].length + line.length >= most) messages.push("");
    messages[messages.length - 1] += `${line}\n`;
  }
  return messages.map((each) => each.trim());
}
