/** @file An encounter's plan in a link, and the creatures that a plan needs. */

import { creationsAt, fragmentOf, withNeeded, withoutClashes } from "../creations/carrying.js";
import { compileLent } from "../creations/compiling.js";
import { loadSheet } from "../entries.js";
import { digestOf, fromBase64, toLinkCode } from "../packing.js";
import { ownIdOf, pageUrl, reasonOf } from "../site.js";
import { isRecord } from "./files.js";

const VERSION = "1";
const MAX_LENGTH = 16_000;
const MAX_CREATURES = 100;
const PREFIX = "#plan=";
const TOO_LONG = `The limit is ${MAX_LENGTH.toLocaleString("en")} characters in a link.`;

/**
 * The plan is in the fragment, which no server sees or limits.
 * @param {string} route
 * @param {object} plan
 */
export function linkTo(route, plan) {
  const code = toLinkCode(new TextEncoder().encode(JSON.stringify(plan)));
  const fragment = `${PREFIX}${VERSION}.${code}`;
  if (fragment.length > MAX_LENGTH) throw new Error(`${TOO_LONG} Shorten the scene, or download the YAML.`);
  return pageUrl(route) + fragment;
}

/**
 * A link for someone else. After `&`, it has the text of the reader's own creatures, as a workshop's link does.
 * @param {string} route
 * @param {Record<string, any>} plan
 */
export async function linkToShare(route, plan) {
  const own = await withNeeded(addressesIn(plan).flatMap((address) => ownIdOf(address) ?? []));
  return linkTo(route, plan) + (own.length ? (await fragmentOf(own)).replace("#", "&") : "");
}

/**
 * The creatures that a link carries are compiled here and can be played, but are not kept among the reader's own.
 * @param {string} fragment
 * @returns {Promise<Record<string, any> | null>} Null if the fragment is not meant to hold a plan.
 */
export async function planIn(fragment) {
  const [first, carried = ""] = fragment.split("&");
  const plan = readPlan(first);
  const arrived = plan && (await creationsAt(`#${carried}`));
  if (!arrived) return plan;
  const lent = withoutClashes(arrived, (_, at) => `lent${at}x${digestOf(carried)}`);
  await compileLent(lent);
  for (const member of membersOf(plan)) {
    for (const [key, route] of routesIn(member)) {
      const made = lent[arrived.findIndex(({ id }) => id === ownIdOf(route))];
      if (made) member[key] = `~/${made.id}`;
    }
  }
  return plan;
}

/**
 * @param {string} fragment
 * @returns {Record<string, any> | null}
 */
function readPlan(fragment) {
  if (!fragment.startsWith(PREFIX)) return null;
  if (fragment.length > MAX_LENGTH) throw new Error(TOO_LONG);
  const [version, code = ""] = fragment.slice(PREFIX.length).split(".");
  if (/^\d+$/.test(version) && version !== VERSION) throw new Error("The link is from another version of this site.");
  try {
    const plan = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(fromBase64(code)));
    if (version === VERSION && isRecord(plan)) return plan;
  } catch {
    /* Every kind of damage has the same mend. */
  }
  throw new Error("The link is damaged or cut short. Ask for it again.");
}

/**
 * @param {string} game
 * @param {string} route
 */
export async function loadCreature(game, route) {
  const sheet = await loadSheet(route).catch((error) => {
    throw new Error(`“${route.slice(0, 80)}” could not be loaded. ${reasonOf(error)}`);
  });
  if (sheet.system !== game || !sheet.fight) throw new Error(`${sheet.name} cannot be in a fight of this game.`);
  return sheet.fight;
}

/**
 * @param {string} game
 * @param {string} route
 * @returns {Promise<{plan: any, cast: any[]}>}
 */
export async function loadEncounter(game, route) {
  const { system, plan, cast } = await loadSheet(route);
  if (system !== game || !plan) throw new Error("It is not an encounter of this game.");
  return { plan, cast };
}

/**
 * Those of its groups, and of each further list that a game adds. The plan may be malformed.
 * @param {Record<string, any>} plan
 * @returns {Record<string, any>[]}
 */
export function membersOf({ groups, ...others }) {
  const items = (/** @type {unknown} */ list) => (Array.isArray(list) ? list.filter(isRecord) : []);
  return [...items(groups).map((group) => group.members), ...Object.values(others)].flatMap(items);
}

/**
 * Each text field of a member but its dice is a route: its `creature`, or one more that comes along.
 * @param {Record<string, any>} member
 * @returns {[key: string, route: string][]}
 */
export const routesIn = (member) =>
  Object.entries(member).filter(([key, value]) => key !== "count_dice" && value && typeof value === "string");

/**
 * The route of each creature in a plan, with the level that it is rescaled to, if any.
 * @param {Record<string, any>} plan
 */
export const addressesIn = (plan) =>
  membersOf(plan).flatMap((member) =>
    routesIn(member).map(([key, route]) => {
      const level = member[key === "creature" ? "level" : `${key}_level`];
      return level ? `${route}?level=${level}` : route;
    }),
  );

/**
 * The creatures of a plan that may be malformed, which is for the engine to say.
 * @param {string} game
 * @param {Record<string, any>} plan
 */
export async function withCast(game, plan) {
  const members = membersOf(plan);
  const routes = [...new Set(members.flatMap(routesIn).map(([, route]) => route))];
  if (routes.length > MAX_CREATURES) throw new Error(`The limit is ${MAX_CREATURES} different creatures.`);
  const cast = await Promise.all(routes.map((route) => loadCreature(game, route)));
  /* A creature may have moved since the plan was made. */
  for (const member of members) {
    for (const [key, route] of routesIn(member)) member[key] = cast[routes.indexOf(route)].route;
  }
  return { plan, cast: [...new Map(cast.map((sheet) => [sheet.route, sheet])).values()] };
}
