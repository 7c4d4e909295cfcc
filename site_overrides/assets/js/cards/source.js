/** @file Turns what the site publishes about an entry into the plain parts that a card is set from. */

import { ownEntry } from "../creations/playing.js";
import { make } from "../dom.js";
import { loadPage } from "../entries.js";
import { ASSETS, loadJson, ownIdOf, ROOT, rebase } from "../site.js";
import { BLOCKS } from "./breaks.js";

/**
 * @typedef {object} Source
 * @property {string} route
 * @property {import("./selection.js").Card} card
 * @property {Element[]} parts The heading, and then what a side may end between.
 * @property {Element[]} reminders Printed only where there is room.
 * @property {string} notice
 */

const NOT_PRINTED =
  "script, style, template, input, select, textarea, [hidden], .scripted, .unseen, .waiting, .sums, .variation";
/* These are found once, because `:has()` in the style sheet makes measuring five times slower. */
const RUNS_IN = `.title:not(:has(.action)):has(+ .text > p:only-child), .reach:has(+ .roll-block > .throw),
  .label:has(+ .text > p:only-child, + .points > :only-child, + .throw)`;
const NOT_IN_A_PLAYERS_HEADING = ".rank, .corner, .portrait";

/**
 * @param {import("./selection.js").CardIndex} index
 * @param {string} route
 * @param {boolean} forPlayers
 * @returns {Promise<Source>}
 */
export async function loadSource(index, route, forPlayers) {
  const card = index.cards[route];
  const load = card.role === "term" ? termBlock : card.role === "encounter" ? rosterBlock : statBlock;
  const { frame, block } = await load(route, card);
  if (card.extra !== undefined) {
    block.insertBefore(parse(index.extras[card.extra], ROOT), block.querySelector(":scope > .feature"));
  }
  const printed = forPaper(forPlayers ? playerBlock(frame) : block);
  /* Paper is finer than a screen, so a picture takes a larger copy than its width asks for. */
  for (const image of printed.querySelectorAll("img[srcset]")) image.setAttribute("sizes", "900px");
  /* A picture that fails still leaves its description. */
  await Promise.allSettled([...printed.querySelectorAll("img")].map((image) => image.decode()));
  const reminders = (forPlayers ? [] : (card.reminders ?? [])).map((each) => {
    const { name, reminder = "" } = index.cards[each];
    return make("p", { class: "hint" }, make("b", {}, name), " ", reminder);
  });
  if (["creature", "hero"].includes(card.role) && !forPlayers) putPlayFirst(printed);
  return { route, card, parts: partsOf(printed), reminders, notice: index.notices[card.system] ?? "" };
}

/**
 * @param {string} markup Written by the compiler, which has escaped the authors' text.
 * @param {string | URL} from
 */
function parse(markup, from) {
  const template = make("template");
  template.innerHTML = markup;
  rebase(template.content, from);
  return template.content;
}

/**
 * @param {string} route
 * @param {import("./selection.js").Card} card
 */
async function statBlock(route, card) {
  if (card.file) return unframed(make("div", {}, parse(await loadJson(card.file), ROOT)));
  const [path] = route.split("?");
  const [markup, url] = await loadPage(path);
  const page = parse(markup, url);
  const subject = page.querySelector(".subject");
  if (!subject) throw new Error("Its page has no stat block.");
  if (card.adjustment) {
    const { adjust } = await import(new URL(`systems/${card.system}/adjust.js`, ASSETS).href);
    await adjust(subject, path, card.adjustment);
    for (const each of subject.querySelectorAll(".changed")) each.replaceWith(...each.childNodes);
  }
  for (const each of subject.querySelectorAll(":scope > :is(.notes, .credit, .remake)")) each.remove();
  const spare = page.querySelector("template[data-frame]")?.innerHTML;
  const frame = spare ? parse(spare, url).firstElementChild : null;
  if (!frame) return unframed(subject);

  /* The game's template has no frame, so it gets the usual heading in place of its own. */
  for (const heading of subject.querySelectorAll("h1")) if (heading.textContent?.trim() === card.name) heading.remove();
  let block = subject;
  while (block.children.length === 1 && block.children[0].matches("article, section, div")) {
    if (block.children[0].textContent?.trim() !== block.textContent?.trim()) break;
    block = block.children[0];
  }
  block.prepend(frame.children[0].cloneNode(true));
  return { frame, block };
}

/**
 * Takes a stat block out of its frame, and keeps whatever stands beside that.
 * @param {Element} holder
 */
function unframed(holder) {
  const frame = holder.querySelector(":scope > .block");
  frame?.replaceWith(...frame.childNodes);
  return { frame: holder, block: holder };
}

/** @param {string} route */
async function rosterBlock(route) {
  const markup = ownIdOf(route) ? (await ownEntry(route)).roster : await loadJson(`data/rosters/${route}.json`);
  return unframed(make("div", {}, parse(markup, ROOT)));
}

/**
 * @param {string} route
 * @param {import("./selection.js").Card} card
 */
async function termBlock(route, { name, label = "", reminder }) {
  const [, definition] = (await loadJson("data/glossary.json"))[route.replace("glossary/", "")];
  const heading = make("div", {}, make("h2", { class: "name" }, name), make("p", { class: "rank" }, label));
  const block = make("div", {}, make("header", {}, heading));
  if (reminder) block.append(make("p", { class: "gist" }, reminder));
  block.append(make("div", { class: "definition-text" }, parse(definition, ROOT)));
  return { frame: block, block };
}

/**
 * The features that are marked `data-first` lead the others, and the description follows them all.
 * @param {Element} block
 */
function putPlayFirst(block) {
  const features = [...block.querySelectorAll(":scope > .feature")];
  features.at(-1)?.after(...block.querySelectorAll(":scope > .flavour"));
  features
    .find((each) => !each.matches("[data-first]"))
    ?.before(...features.filter((each) => each.matches("[data-first]")));
}

/** @param {Element} frame */
function playerBlock(frame) {
  const parts = ["header", ".portrait", ".flavour"].flatMap((selector) => frame.querySelector(selector) ?? []);
  for (const each of parts[0]?.querySelectorAll(NOT_IN_A_PLAYERS_HEADING) ?? []) each.remove();
  for (const each of frame.querySelectorAll(".for-gm")) each.remove();
  if (parts.length === 1) parts[0].classList.add("alone");
  return make("div", {}, ...parts);
}

/**
 * Leaves only what paper can show. Links become their words, and controls and widgets their labels.
 * @param {Element} block
 */
function forPaper(block) {
  for (const box of block.querySelectorAll(".task-list-item input")) {
    box.replaceWith(make("span", { class: "task-box" }, box.hasAttribute("checked") ? "×" : ""));
  }
  for (const each of block.querySelectorAll(NOT_PRINTED)) each.remove();
  for (const element of [...block.querySelectorAll("*:not(svg *)")].reverse()) {
    const { localName, className } = element;
    for (const name of ["id", "style", "tabindex", "loading", "data-module"]) element.removeAttribute(name);
    if (element.matches("a:not(.mark)")) element.replaceWith(...element.childNodes);
    else if (localName === "h1") element.replaceWith(make("h2", { class: className }, ...element.childNodes));
    else if (localName === "h2" && className !== "name") {
      element.replaceWith(make("h3", { class: className }, ...element.childNodes));
    } else if (element.matches("a, button, details, summary") || localName.includes("-")) {
      const tag = element.querySelector(BLOCKS) || localName === "summary" ? "div" : "span";
      element.replaceWith(...(element.hasChildNodes() ? [make(tag, { class: className }, ...element.childNodes)] : []));
    }
  }
  /* A list keeps its numbers when it is broken. */
  for (const list of block.querySelectorAll("ol")) {
    for (const [at, item] of [...list.children].entries()) {
      if (!item.hasAttribute("value")) item.setAttribute("value", String(list.start + at));
    }
  }
  for (const heading of block.querySelectorAll(RUNS_IN)) heading.classList.add("run-in");
  block.normalize();
  return document.adoptNode(block);
}

/**
 * @param {Element} block
 * @returns {Element[]} Its children, with loose text gathered into paragraphs.
 */
function partsOf(block) {
  const parts = [];
  let loose = null;
  for (const node of [...block.childNodes]) {
    if (node instanceof Element && node.matches(`${BLOCKS}, img`)) {
      parts.push(node);
      loose = null;
    } else if (loose) loose.append(node);
    else if (node instanceof Element || (node instanceof Text && node.data.trim())) {
      loose = make("p", {}, node);
      parts.push(loose);
    }
  }
  return parts;
}
