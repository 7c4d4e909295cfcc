/** @file A fight's present state in a link, so that it can go on on another device. Its history stays behind. */

import { pack, unpack } from "../packing.js";
import { pageUrl } from "../site.js";
import { checked, VERSION } from "./files.js";
import { borrow, ownPart } from "./links.js";
import { CONTINUED, sinceLastPost } from "./post.js";

export const PREFIX = "#fight=";
const MAX_LENGTH = 16_000;
const TOO_LONG = `The limit is ${MAX_LENGTH.toLocaleString("en")} characters in a link.`;

/**
 * What the players have not been told yet comes along, so that the next post is whole. So do the GM's own
 * creatures, for their pages, unless they are too long. The fight has its copies of them either way.
 * @param {import("./fight.js").Fight} fight
 */
export async function linkOf(fight) {
  const { game, name, cast, entries, at, post, party } = fight;
  const { news, withdrawn } = sinceLastPost(fight);
  const entry = { title: CONTINUED, steps: [], told: news, total: null, state: entries[at].state };
  const carried = { game, name, cast, party, at: 0, entries: [entry], post: { ...post, covered: 0, withdrawn } };
  const fragment = `${PREFIX}${VERSION}.${await pack(carried)}`;
  if (fragment.length > MAX_LENGTH)
    throw new Error(`This fight is too long for a link. ${TOO_LONG} Export it, and import the file there.`);
  return (
    pageUrl(`tools/${game}-fight`) +
    fragment +
    (await ownPart([party, ...cast.map(({ route }) => route)]).catch(() => ""))
  );
}

/** @param {string} whole A link's fragment. */
export async function fightIn(whole) {
  const [fragment, carried = ""] = whole.split("&");
  if (fragment.length > MAX_LENGTH) throw new Error(TOO_LONG);
  const [version, code = ""] = fragment.slice(PREFIX.length).split(".");
  const fight = checked({ ...(Number(version) > VERSION ? {} : await unpack(code)), version: Number(version) });
  const routeNow = await borrow(carried).catch(() => null);
  if (!(carried && routeNow)) return fight;
  for (const sheet of fight.cast) sheet.route = routeNow(sheet.route);
  fight.party &&= routeNow(fight.party);
  for (const each of fight.entries.flatMap((/** @type {any} */ { state }) =>
    [state.foes ?? [], state.heroes ?? []].flat(),
  ))
    each.creature &&= routeNow(each.creature);
  return fight;
}
