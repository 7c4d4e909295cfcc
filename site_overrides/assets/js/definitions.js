/** @file Opens a rules term's definition in place, on hover, focus or tap. */

import { make } from "./dom.js";
import { loadJson, ROOT, rebase, targetOf } from "./site.js";

const HOVER_MS = 250;
const MARGIN = 8;
const TERM = "a[data-term]";

const card = make("aside", { class: "definition", id: "_definition", "aria-label": "Definition", hidden: "" });
document.body.append(card);

/** @type {HTMLElement | null} */
let current = null;
let timer = 0;
let tapped = false;

/**
 * @param {HTMLElement} link
 * @returns {Promise<boolean>} False if the definition could not be loaded.
 */
async function open(link) {
  close();
  current = link;
  const glossary = await loadJson("data/glossary.json").catch(() => ({}));
  const [name, html] = glossary[link.dataset.term ?? ""] ?? [];
  if (!name || current !== link) return Boolean(name);

  /* The compiler wrote this HTML, and escaped the author's text in it. */
  const body = document.createElement("template");
  body.innerHTML = html;
  rebase(body.content, ROOT);
  card.replaceChildren(make("a", { href: link.getAttribute("href") ?? "" }, name), body.content);
  for (const inner of card.querySelectorAll(TERM)) inner.removeAttribute("data-term");
  card.hidden = false;
  link.setAttribute("aria-describedby", card.id);

  const box = link.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - MARGIN));
  const above = box.bottom + card.offsetHeight + MARGIN > innerHeight && box.top > card.offsetHeight + MARGIN;
  card.style.left = `${left + scrollX}px`;
  card.style.top = `${scrollY + (above ? box.top - card.offsetHeight - 4 : box.bottom + 4)}px`;
  return true;
}

function close() {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  current = null;
  card.hidden = true;
}

document.addEventListener("pointerover", (event) => {
  if (event.pointerType !== "mouse") return;
  clearTimeout(timer);
  const link = targetOf(event, TERM);
  if (link && link !== current) timer = setTimeout(() => open(link), HOVER_MS);
  else if (!link && !targetOf(event, ".definition") && current !== document.activeElement)
    timer = setTimeout(close, HOVER_MS);
});

document.addEventListener("pointerdown", (event) => {
  tapped = targetOf(event, TERM) === current && !card.hidden && event.pointerType !== "mouse";
});

document.addEventListener("focusin", (event) => {
  const link = targetOf(event, TERM);
  if (link?.matches(":focus-visible")) open(link);
  else if (!link && !targetOf(event, ".definition")) close();
});

/* A click or a tap shows the definition, whose name links to the term's page. Enter follows the link. */
document.addEventListener("click", async (event) => {
  const link = targetOf(event, TERM);
  if (!link) {
    if (!targetOf(event, ".definition")) close();
  } else if (event.detail && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    if (tapped) close();
    else if (!(await open(link))) location.assign(link.getAttribute("href") ?? "");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
});
