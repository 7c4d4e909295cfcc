/**
 * @file Who is in a fight whose screen only the engine can work out, as when dice or the reader's own party have a
 * say. It is drawn as a screen is, with no numbers and no steps to take.
 */

import { addressOf, membersOf, routesIn } from "./links.js";

/** @typedef {{name: string, screen: any}} Outline */
/** @typedef {{name: string, route?: string, note?: string, is_hero?: boolean, out?: boolean}} Line */

/** @type {(name: string, lines: Line[]) => Outline} */
function outline(name, lines) {
  const cards = lines.map((line) => ({ ...line, figures: [["waiting", "…"]] }));
  const side = (/** @type {string} */ title, /** @type {boolean} */ isHero) => ({
    id: title,
    title,
    cards: cards
      .filter((card) => Boolean(card.is_hero) === isHero)
      .map((card, at) => ({ ...card, id: `${title} ${at}` })),
  });
  const panels = [side("Heroes", true), side("Foes", false)].filter((panel) => panel.cards.length);
  return { name, screen: { figures: [], status: "", prompts: [], panels, targets: [] } };
}

/**
 * @param {import("./party.js").Encounter} encounter It may be malformed.
 * @param {boolean} hasParty Whether its heroes are those who will play.
 */
export function outlineOfPlan({ plan, cast }, hasParty) {
  const foes = membersOf(plan).flatMap((member) =>
    routesIn(member).map(([key, route]) => {
      const { name, summary } = cast.find((sheet) => sheet.route === route) ?? { name: route };
      const count = key === "creature" && (member.count_dice || (member.count > 1 && member.count));
      const address = addressOf(member, key);
      return { name: count ? `${count} × ${name}` : name, route: address, note: address === route ? summary : "" };
    }),
  );
  const heroes = cast.filter(({ is_hero }) => is_hero && hasParty);
  return outline(String(plan.name ?? "A new fight"), [
    ...heroes.map(({ name, route }) => ({ name, route, is_hero: true })),
    ...foes,
  ]);
}

/** @param {import("./files.js").Contents} contents Its state may be malformed. */
export function outlineOfFight({ name, cast, entries, at }) {
  const { heroes, foes } = /** @type {any} */ (entries[at].state);
  const side = (/** @type {unknown} */ units, /** @type {boolean} */ isHero) =>
    (Array.isArray(units) ? units : []).map((unit) => ({
      name: String(unit?.name),
      route: cast.some(({ route }) => route === unit?.creature)
        ? addressOf({ ...unit.scores, ...unit }, "creature")
        : "",
      note: String(unit?.fate ?? ""),
      out: Boolean(unit?.fate),
      is_hero: isHero,
    }));
  return outline(name, [...side(heroes, true), ...side(foes, false)]);
}
