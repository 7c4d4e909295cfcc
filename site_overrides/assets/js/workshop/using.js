/** @file What can be done with a creation: playing it, and taking it elsewhere. */

import { html, nothing } from "../../vendor/lit-html.js";
import { fragmentOf } from "../creations/carrying.js";
import { saveFile } from "../downloads.js";
import { capitalised } from "../fields.js";
import { linkTo } from "../fights/links.js";
import { Forecast } from "../forecast/element.js";
import { pins, togglePin } from "../pins.js";
import { pageUrl, WORKSHOP } from "../site.js";
import { Proposing } from "./proposing.js";

/** @typedef {import("./bench.js").Bench} Bench */

/** @param {import("../creations/store.js").Playable} playable */
function fightUrl({ route, role, tracker }) {
  if (role === "encounter") return pageUrl(tracker ?? "", { start: route });
  return linkTo(tracker ?? "", { groups: [{ members: [{ creature: route, count: 1 }] }] });
}

/**
 * @param {Bench} bench
 * @param {string} label
 * @param {() => unknown} work
 */
const button = (bench, label, work, isAble = bench.session.shown?.is_valid) =>
  html`<button type="button" ?disabled=${!isAble} @click=${() => bench.attempt(work)}>${label}</button>`;

/**
 * A hero's sheet is kept under their route, which only a creation that is kept has for good.
 * @param {Bench} bench
 * @param {import("../creations/store.js").Playable} playable
 */
function drawSheet(bench, { route, name, game, sheet }) {
  if (bench.session.state !== "kept") return button(bench, "Keep it, and open its sheet", () => bench.session.keep());
  import("../heroes/sheet.js");
  return html`<ff-hero-sheet class="widget" data-game=${game.id} data-route=${route} data-name=${name} .fight=${sheet.fight}></ff-hero-sheet>`;
}

/** @param {Bench} bench */
function drawPlaying(bench) {
  const { session } = bench;
  const playable = session.finished?.playable;
  if (!playable || session.state === "offered") return nothing;
  const leave = (/** @type {string} */ label, /** @type {string} */ url) =>
    button(bench, label, () => session.keep().then(() => location.assign(url)));
  const pin = () => session.keep().then(() => togglePin(playable.route));
  return html`<section class="panel" aria-labelledby="_play"><h2 id="_play">Play it</h2>
    <div class="actions">${playable.tracker ? leave("Fight it", fightUrl(playable)) : nothing}
      ${playable.card ? leave("Print its card", pageUrl("print", { of: playable.route })) : nothing}
      ${playable.facts ? button(bench, pins().includes(playable.route) ? "Unpin" : "Pin", pin) : nothing}</div>
    ${playable.role === "hero" && playable.game.is_used && playable.sheet?.fight ? drawSheet(bench, playable) : nothing}
    ${playable.game.is_used ? nothing : html`<small>This site has no ${playable.game.name} entries yet, so it has no tracker for them.</small>`}</section>`;
}

/**
 * @param {Bench} bench
 * @param {Forecast} forecast
 */
function drawForecast({ session }, forecast) {
  const { tracker, game, sheet } = session.finished?.playable ?? {};
  if (!(tracker && game)) return nothing;
  const subject = sheet.plan ? { plan: sheet.plan, cast: sheet.cast } : { cast: [sheet.fight] };
  return html`<section class="panel" aria-labelledby="_forecast"><h2 id="_forecast">Forecast</h2>
    ${forecast.about({ game: game.id, ...subject })}</section>`;
}

/** @param {import("./session.js").Session} session The link carries all of the reader's own that it needs. */
async function linkFor(session) {
  await session.settled();
  const needs = Object.values(session.finished?.uses ?? {});
  return (
    pageUrl(WORKSHOP) +
    (await fragmentOf([session.creation, ...session.others.filter(({ id }) => needs.includes(id))], session.look))
  );
}

/** @param {Bench} bench */
function drawSharing(bench) {
  const { session } = bench;
  const exported = async (/** @type {string} */ format) => {
    await session.settled();
    return session.compiler.ask("export", { creation: session.creation, format });
  };
  const copyAs = (/** @type {string} */ format) => async () => bench.copy("share", (await exported(format)).text);
  const saveAs = (/** @type {string} */ format) => () =>
    exported(format).then(({ name, text }) => saveFile(name, text));
  const savePicture = async () => {
    const { pictureOf } = await import("./picture.js");
    const name = session.shown?.path.replace(/^.*\/|\.\w+$/g, "");
    saveFile(`${name}.png`, await pictureOf(/** @type {HTMLElement} */ (bench.preview.querySelector(".subject > *"))));
  };
  return html`<section class="panel" aria-labelledby="_share"><h2 id="_share">Share it</h2>
    <div class="actions">${button(bench, "Copy link", async () => bench.copy("share", await linkFor(session)), true)}
      ${button(bench, "Copy as Markdown", copyAs("markdown"))}${button(bench, "Copy as BBCode", copyAs("bbcode"))}
      ${button(bench, "Save as PNG", savePicture)}
      ${session.finished?.formats.map((format) => button(bench, `Save for ${format.split("-").map(capitalised).join(" ")}`, saveAs(format)))}</div>
    ${bench.copied("share")}</section>`;
}

/**
 * @param {Bench} bench
 * @returns {() => unknown} What draws them all.
 */
export function usesOf(bench) {
  const [forecast, proposing] = [new Forecast(), new Proposing(bench)];
  return () => html`${drawPlaying(bench)}${drawForecast(bench, forecast)}${drawSharing(bench)}${proposing.draw()}`;
}
