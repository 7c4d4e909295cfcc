/** @file What a post says, for games played by post. It uses only what the engine marks as fit for the players. */

/**
 * @typedef {object} Posted What a fight remembers of its posts.
 * @property {string} scene
 * @property {number} covered How many of its entries have been posted.
 * @property {string[]} explained The ids of the terms that have had their note, and `scene` once that has been told.
 * @property {string[]} withdrawn What was posted, and has been undone since.
 */
/** @typedef {{id: string, name: string, words: string}} Note */
/** @typedef {{part: string, title: string, text?: string, items?: string[], notes?: Note[]}} Section Its `text` is Markdown. */
/** @typedef {Pick<import("./fight.js").Fight, "entries" | "at" | "post">} Told */

export const PARTS = {
  scene: "The scene",
  news: "What happened",
  state: "Who may act",
  conditions: "Conditions now",
  due: "Due",
  rules: "Rules notes",
};

/** The title of a linked fight's first entry, which has a line for each step that had yet to be posted. */
export const CONTINUED = "Continued from a link";

/** @param {import("./store.js").Entry[]} entries One line for each step that the players could see. */
const linesOf = (entries) =>
  entries
    .filter(({ told }) => told.length)
    .flatMap(({ title, told }) =>
      title === CONTINUED ? told : told.map((each) => each.replace(/(?<![.!?])$/, ".")).join(" "),
    );

/** @param {Told} fight */
export function sinceLastPost({ entries, at, post }) {
  return {
    news: linesOf(entries.slice(post.covered, at + 1)),
    withdrawn: [...post.withdrawn, ...linesOf(entries.slice(at + 1, post.covered))],
  };
}

/**
 * @param {import("./fight.js").Fight} fight
 * @param {Set<string>} parts
 * @param {(text: string) => Note[]} notesFor The rules that some words mention.
 * @returns {Section[]}
 */
export function compose(fight, parts, notesFor) {
  const { summary, to_act: toAct, everyone = [], due = [], terms = [] } = fight.screen;
  const { news, withdrawn } = sinceLastPost(fight);
  const afflicted = /** @type {any[]} */ (everyone).filter((each) => each.conditions && each.standing !== "out");
  /** @type {Section[]} */
  const sections = [
    { part: "scene", title: "", text: fight.post.scene },
    { part: "news", title: "Taken back from an earlier post", items: withdrawn },
    { part: "news", title: PARTS.news, items: news },
    {
      part: "state",
      title: "Now",
      items: [...summary, ...toAct].map((/** @type {string[]} */ pair) => pair.join(": ")),
    },
    {
      part: "conditions",
      title: PARTS.conditions,
      items: afflicted.map((each) => `${each.name}: ${each.conditions.join(", ")}`),
    },
    { part: "due", title: PARTS.due, items: due },
  ].filter(({ part }) => parts.has(part));
  const said = [...terms, ...sections.flatMap(({ items }) => items ?? [])].join("\n");
  const notes = parts.has("rules") ? notesFor(said).filter(({ id }) => !fight.post.explained.includes(id)) : [];
  return [...sections, /** @type {Section} */ ({ part: "rules", title: "Rules in play", notes })].filter(
    ({ text, items, notes }) => text || items?.length || notes?.length,
  );
}

/**
 * What the fight remembers once these are posted. Steps that were left out wait for the next post.
 * @param {Told} fight
 * @param {Section[]} sections
 * @returns {Posted}
 */
export function afterPosting({ post, at }, sections) {
  const told = sections.flatMap(({ part, notes = [] }) => (part === "scene" ? ["scene"] : notes.map(({ id }) => id)));
  const hasNews = sections.some(({ part }) => part === "news");
  return {
    ...post,
    explained: [...new Set([...post.explained, ...told])],
    ...(hasNews ? { covered: at + 1, withdrawn: [] } : {}),
  };
}
