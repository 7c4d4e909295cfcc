/** @file An encounter's plan in a link, and the creatures that a plan needs. */

import { loadSheet } from "../entries.js";
import { loadFirstAnswers } from "../known.js";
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
 * What follows a link for someone else: `&` and the text of the reader's own creatures, as a workshop's link has it.
 * @param {string[]} routes
 */
export async function ownPart(routes) {
  const { fragmentOf, withNeeded } = await import("../creations/carrying.js");
  const own = await withNeeded(routes.flatMap((route) => ownIdOf(route) ?? []));
  return own.length ? (await fragmentOf(own)).replace("#", "&") : "";
}

/**
 * Compiles the creatures in that part of a link. They can then be played, but are not kept among the reader's own.
 * @param {string} carried
 * @returns {Promise<(route: string) => string>} Gives the route that a creature has here.
 */
export async function borrow(carried) {
  if (!carried) return (route) => route;
  const [{ creationsAt, withoutClashes }, { compileLent }] = await Promise.all([
    import("../creations/carrying.js"),
    import("../creations/compiling.js"),
  ]);
  const arrived = (await creationsAt(`#${carried}`)) ?? [];
  const lent = withoutClashes(arrived, (_, at) => `lent${at}x${digestOf(carried)}`);
  if (lent.length) await compileLent(lent);
  return (route) => {
    const made = lent[arrived.findIndex(({ id }) => id === ownIdOf(route))];
    return made ? `~/${made.id}` : route;
  };
}

/**
 * @param {string} route
 * @param {Record<string, any>} plan
 */
export const linkToShare = async (route, plan) =>
  linkTo(route, plan) + (await ownPart([...addressesIn(plan), ...heroesIn(plan), plan.party_route ?? ""]));

/**
 * @param {string} fragment
 * @returns {Promise<Record<string, any> | null>} Null if the fragment is not meant to hold a plan.
 */
export async function planIn(fragment) {
  const [first, carried = ""] = fragment.split("&");
  const plan = readPlan(first);
  if (plan) reroute(plan, await borrow(carried));
  return plan;
}

/**
 * @param {Record<string, any>} plan It is changed.
 * @param {(route: string) => string} routeNow
 */
function reroute(plan, routeNow) {
  for (const member of membersOf(plan)) {
    for (const [key, route] of routesIn(member)) member[key] = routeNow(route);
  }
  if (heroesIn(plan).length) plan.heroes = heroesIn(plan).map(routeNow);
  if (typeof plan.party_route === "string") plan.party_route = routeNow(plan.party_route);
}

/**
 * @param {Record<string, any>} plan It may be malformed.
 * @returns {string[]}
 */
const heroesIn = ({ heroes }) => (Array.isArray(heroes) ? heroes.map(String) : []);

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
  const [{ system, plan, cast }] = await Promise.all([loadSheet(route), ownIdOf(route) || loadFirstAnswers(route)]);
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
 * The route in one of a member's fields, with the level that it is rescaled to, if any.
 * @param {Record<string, any>} member
 * @param {string} key
 * @returns {string}
 */
export function addressOf(member, key) {
  const level = member[key === "creature" ? "level" : `${key}_level`];
  return level ? `${member[key]}?level=${level}` : member[key];
}

/** @param {Record<string, any>} plan */
export const addressesIn = (plan) =>
  membersOf(plan).flatMap((member) => routesIn(member).map(([key]) => addressOf(member, key)));

/**
 * The creatures of a plan that may be malformed, which is for the engine to say.
 * @param {string} game
 * @param {Record<string, any>} plan
 * @param {any[]} [copies] They stand in for those that cannot be loaded.
 */
export async function withCast(game, plan, copies = []) {
  const routes = [
    ...new Set([
      ...membersOf(plan)
        .flatMap(routesIn)
        .map(([, route]) => route),
      ...heroesIn(plan),
    ]),
  ];
  if (routes.length > MAX_CREATURES) throw new Error(`The limit is ${MAX_CREATURES} different creatures.`);
  const load = (/** @type {string} */ route) =>
    loadCreature(game, route).catch((error) => copies.find((each) => each.route === route) ?? Promise.reject(error));
  const cast = await Promise.all(routes.map(load));
  /* A creature may have moved since the plan was made. */
  reroute(plan, (route) => cast[routes.indexOf(route)]?.route ?? route);
  return { plan, cast: [...new Map(cast.map((sheet) => [sheet.route, sheet])).values()] };
}
