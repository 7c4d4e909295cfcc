/** @file Shows what a random table rolled: its row is lit, and the finished result stands by the button. */

import { make } from "./dom.js";
import { linkTo } from "./fights/links.js";
import { lightRow, typeset } from "./rolls.js";
import { pageUrl, ROOT } from "./site.js";

const LONGEST_NAME = 80;

/** @typedef {{name: string, role: string, game: string, tool: string}} Fighter */

/**
 * A link for each encounter in a result, and one for its creatures of each game.
 * @param {Record<string, Fighter>} known By route.
 * @param {import("./engine.js").Answer} answer
 */
function fightLinks(known, answer) {
  const named = Object.keys(answer.entries).flatMap((route) => (known[route] ? [{ ...known[route], route }] : []));
  const fights = named
    .filter((each) => each.role === "encounter")
    .map(({ name, tool, route }) => ({ name, href: pageUrl(tool, { start: route }) }));
  const creatures = named.filter((each) => each.role === "creature");
  for (const game of new Set(creatures.map((each) => each.game))) {
    const cast = creatures.filter((each) => each.game === game);
    const groups = cast.map(({ route }) => {
      const count = answer.entries[route];
      /* As `count_dice`, a number that is too many for one member is shared between several. */
      return { members: [{ creature: route, count, count_dice: String(count) }] };
    });
    const name = [...cast.map((each) => each.name).join(", ")].slice(0, LONGEST_NAME).join("");
    fights.push({ name, href: linkTo(cast[0].tool, { name, groups }) });
  }
  return fights.map(({ name, href }) =>
    make("a", { class: "button primary", href }, fights.length > 1 ? `Start the fight: ${name}` : "Start the fight"),
  );
}

/**
 * @param {HTMLElement} button
 * @param {import("./engine.js").Answer} answer
 */
export function showResult(button, answer) {
  const table = button.closest("[data-rolls]");
  lightRow(table, `${button.dataset.table}${answer.row}`);
  /** @type {{text: string, url?: string}[]} */
  const parts = answer.parts;
  const words = parts.map(({ text, url }) => (url ? make("a", { href: new URL(url, ROOT).href }, text) : text));
  const result = make("p", { class: "drawn" }, make("b", {}, typeset(answer.total)), " ", make("span", {}, ...words));
  result.append(...fightLinks(JSON.parse(button.dataset.fighters ?? "{}"), answer));
  table?.querySelector(".drawn")?.remove();
  button.parentElement?.append(result);
}
