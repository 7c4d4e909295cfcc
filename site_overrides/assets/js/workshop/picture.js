/** @file Draws a stat block as a PNG, by giving the browser its markup and styles as a picture. */

import { make } from "../dom.js";

const WIDTH = 620;
const SCALE = 2;
const MAX_HEIGHT = 8000;
const SAMPLE = 20;
/** By then, a browser has given up on a font and used another. */
const MOST_TRIES = 50;
const PAUSE_MS = 100;

const usedFonts = () => [...document.fonts].filter((font) => font.status === "loaded");

/** @param {string | URL} url */
async function dataUrl(url) {
  const blob = await (await fetch(url)).blob();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}

/** A picture can fetch nothing, so the fonts that the page has used go inside it. */
async function styles() {
  const nameOf = (/** @type {string[]} */ ...parts) => parts.join().replaceAll('"', "");
  const used = usedFonts().map((font) => nameOf(font.family, font.style, font.weight));
  const rules = [...document.styleSheets].flatMap(({ cssRules, href }) =>
    [...cssRules].map(async (rule) => {
      const { cssText } = rule;
      const [written, path] = cssText.match(/url\("([^"]+\.woff2)"\)/) ?? [];
      if (!(written && rule instanceof CSSFontFaceRule)) return cssText;
      const { fontFamily, fontStyle, fontWeight } = rule.style;
      const url = new URL(path, href ?? location.href).href;
      return used.includes(nameOf(fontFamily, fontStyle || "normal", fontWeight || "normal"))
        ? cssText.replace(written, `url("${await dataUrl(url)}")`).replace("swap", "block")
        : "";
    }),
  );
  return (await Promise.all(rules)).join("\n");
}

/**
 * @param {HTMLElement} block
 * @returns {Promise<Blob>}
 */
export async function pictureOf(block) {
  const copy = /** @type {HTMLElement} */ (block.cloneNode(true));
  for (const each of copy.querySelectorAll(".rolled, .scripted, [data-module], .own, .variation")) each.remove();
  for (const each of copy.querySelectorAll("[aria-current]")) each.removeAttribute("aria-current");
  for (const image of copy.querySelectorAll("img")) {
    const widestCopy = image.srcset.split(" ").at(-2);
    for (const name of ["srcset", "loading"]) image.removeAttribute(name);
    image.src = await dataUrl(widestCopy ?? image.src);
  }
  const body = document.createElement("body");
  body.style.cssText = "display:block;min-height:0;background:none";
  body.append(Object.assign(document.createElement("style"), { textContent: await styles() }), copy);
  /* A letter in each font stands at the foot, so that it can be seen when all of them have loaded. */
  const fonts = usedFonts();
  for (const [at, { family, style, weight, unicodeRange }] of fonts.entries()) {
    const first = Math.max(Number.parseInt(unicodeRange.slice(2), 16), "H".charCodeAt(0));
    const letter = body.appendChild(make("span", {}, String.fromCodePoint(first)));
    letter.style.cssText = `position:fixed;left:${at * SAMPLE}px;top:${MAX_HEIGHT}px;color:#000;
      font:${style} ${weight.split(" ")[0]} ${SAMPLE / 2}px/${SAMPLE}px "${family.replaceAll('"', "")}"`;
  }
  const markup = new XMLSerializer().serializeToString(body);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" data-theme="light" width="${WIDTH}" height="${MAX_HEIGHT + SAMPLE}" style="background:none">
    <foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  await lettersIn(image, fonts.length);

  /* How tall it is at that width is known only once it is drawn. */
  const tall = contextOf(image, 1, MAX_HEIGHT).getImageData(WIDTH / 2, 0, 1, MAX_HEIGHT).data;
  const height = Math.ceil(tall.findLastIndex((value, at) => at % 4 === 3 && value > 0) / 4);
  if (height >= MAX_HEIGHT)
    throw new Error(`The limit is ${MAX_HEIGHT.toLocaleString("en")} pixels in a picture's height.`);
  return new Promise((resolve, reject) =>
    contextOf(image, SCALE, height).canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("It could not be drawn.")),
    ),
  );
}

/**
 * A picture is ready before the fonts in it are, and until then its text is invisible. No event tells of them.
 * @param {HTMLImageElement} image
 * @param {number} count
 */
async function lettersIn(image, count) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const context = contextOf(image, 1, MAX_HEIGHT + SAMPLE);
    const isDrawn = (/** @type {number} */ at) =>
      context.getImageData(at * SAMPLE, MAX_HEIGHT, SAMPLE, SAMPLE).data.some(Boolean);
    if ([...Array(count).keys()].every(isDrawn)) return;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {number} scale
 * @param {number} height
 */
function contextOf(image, scale, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * scale, height: height * scale });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, image.width * scale, image.height * scale);
  return context;
}
