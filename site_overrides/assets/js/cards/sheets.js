/** @file Arranges cards on sheets of paper, with their backs, bleed and crop marks. Lengths are in millimetres. */

import { make } from "../dom.js";

/** @typedef {import("./selection.js").Size} Size */

/** What most printers cannot reach. */
const MARGIN = 5;
const MARK = { gap: 1, length: 5 };
const ROSTER = { inset: 13, type_sizes: [10, 9] };

/**
 * The grid that holds the most cards, on the paper upright or on its side.
 * @param {import("./selection.js").CardIndex} index
 * @param {Record<string, string>} settings
 */
export function planSheet(index, settings) {
  const paper = index.papers[settings.paper];
  const named = index.sizes[settings.size];
  const size = { ...named, width: named.width ?? paper.height / 2, height: named.height ?? paper.width };
  const bleed = settings.bleed === "1" ? index.bleed : 0;
  const piece = { width: size.width * (settings.layout === "folded" ? 2 : 1), height: size.height };
  const cell = { width: piece.width + 2 * bleed, height: piece.height + 2 * bleed };
  /* A card with wide margins of its own can run to the paper's edge, unless it is to bleed. */
  const margin = size.inset > MARGIN && !bleed ? 0 : MARGIN;
  /** @type {(room: number, each: number) => number} */
  const fitting = (room, each) => Math.floor((room - 2 * margin) / each + 1e-6);
  const [upright, sideways] = [paper, { width: paper.height, height: paper.width }].map(({ width, height }) => ({
    page: { width, height },
    columns: fitting(width, cell.width),
    rows: fitting(height, cell.height),
  }));
  const wide = piece.width > paper.width;
  const best = wide || sideways.columns * sideways.rows > upright.columns * upright.rows ? sideways : upright;
  const { page } = best;
  const [columns, rows] = [best.columns || 1, best.rows || 1];
  const [left, top] = [(page.width - columns * cell.width) / 2, (page.height - rows * cell.height) / 2];
  /* Turned about its upright edge, a sheet swaps left and right. About the other, its back is upside down. */
  const tumbles = (settings.flip === "long") === (best === sideways);
  return { page, size, roster: { ...page, ...ROSTER }, piece, cell, bleed, columns, rows, left, top, tumbles };
}

/** @typedef {ReturnType<typeof planSheet>} Plan */

/**
 * @typedef {object} Stack The faces of one stat block, and how many of it to print.
 * @property {HTMLElement[]} faces
 * @property {HTMLElement | null} cover Null for a roster, whose faces are whole pages.
 * @property {number} count
 */

/** @type {(left: number, top: number, width: number, height: number) => string} */
const box = (left, top, width, height) => `left:${left}mm;top:${top}mm;width:${width}mm;height:${height}mm`;

/**
 * Copies of a stat block's faces that say where they stand, grouped by card.
 * @param {Stack} stack
 * @param {number} sides How many faces a card has.
 */
function cardsOf({ faces, cover }, sides) {
  const total = Math.ceil(faces.length / sides);
  const cards = Array.from({ length: total }, () => /** @type {HTMLElement[]} */ ([]));
  for (let at = 0; at < total * sides; at++) {
    const face = /** @type {HTMLElement} */ ((faces[at] ?? cover).cloneNode(true));
    const [number, back] = [Math.floor(at / sides) + 1, at % sides === 1];
    const next = sides > 1 && !back ? "the back" : `${cover ? "card" : "page"} ${number + 1}`;
    face.querySelector(".number")?.append(total > 1 ? `${number} of ${total}${back ? ", back" : ""}` : "Back");
    face.querySelector(".onward")?.append(` on ${next} ›`);
    cards[number - 1].push(face);
  }
  return cards;
}

/**
 * Lines in the margins that point along each cut, and dashed ones along each fold.
 * @param {Plan} plan
 * @param {number} count How many cards the sheet holds.
 */
function cropMarks({ page, piece, cell, size, bleed, left, top, ...grid }, count) {
  const [columns, rows] = [Math.min(count, grid.columns), Math.ceil(count / grid.columns)];
  /** @type {(start: number, count: number, step: number, offsets: number[]) => number[]} */
  const lines = (start, count, step, offsets) =>
    Array.from({ length: count }, (_, at) => offsets.map((by) => start + at * step + bleed + by)).flat();
  /** @type {(start: number, length: number) => number[]} */
  const beside = (start, length) => [start - MARK.gap - MARK.length, start + length + MARK.gap];
  /** @type {(offsets: number[]) => string[]} */
  const upright = (offsets) =>
    lines(left, columns, cell.width, offsets).flatMap((x) =>
      beside(top, rows * cell.height).map((y) => `M${x} ${y}v${MARK.length}`),
    );
  const level = lines(top, rows, cell.height, [0, piece.height]).flatMap((y) =>
    beside(left, columns * cell.width).map((x) => `M${x} ${y}h${MARK.length}`),
  );
  const cuts = [...upright([0, piece.width]), ...level].join("");
  const folds = upright(piece.width > size.width ? [size.width] : []).join("");
  /* Without bleed, cards touch and may run to the paper's edge, so each is outlined too. */
  const edges = Array.from({ length: bleed ? 0 : count }, (_, at) => {
    const [x, y] = [left + (at % columns) * cell.width, top + Math.floor(at / columns) * cell.height];
    return `M${x} ${y}h${piece.width}v${piece.height}h${-piece.width}z`;
  }).join("");
  return `<svg class="marks" viewBox="0 0 ${page.width} ${page.height}" aria-hidden="true">
    <path class="edges" d="${edges}"/><path class="cuts" d="${cuts}"/><path class="folds" d="${folds}"/></svg>`;
}

/**
 * @param {Plan} plan
 * @param {HTMLElement[][]} pieces The faces of each thing to cut out.
 * @param {boolean} back
 */
function sheetOf({ piece, cell, bleed, columns, rows, left, top, tumbles }, pieces, back) {
  const placed = pieces.map((faces, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const x = left + bleed + cell.width * (back && !tumbles ? columns - 1 - column : column);
    const y = top + bleed + cell.height * (back && tumbles ? rows - 1 - row : row);
    const style = `${box(x, y, piece.width, piece.height)};--bleed:${bleed}mm`;
    return make("div", { class: `piece${back && tumbles ? " tumbled" : ""}`, style }, ...faces);
  });
  return make("div", { class: `sheet${back ? " reverse" : ""}` }, ...placed);
}

/**
 * Rosters, and then the cards.
 * @param {Plan} plan
 * @param {Record<string, string>} settings
 * @param {Stack[]} stacks
 */
export function impose(plan, { layout, marks }, stacks) {
  const sheets = [];
  const cards = [];
  for (const stack of stacks) {
    for (let copy = 0; copy < stack.count; copy++) {
      if (stack.cover) cards.push(...cardsOf(stack, layout === "one-sided" ? 1 : 2));
      else sheets.push(...cardsOf(stack, 1).map((faces) => make("div", { class: "sheet" }, ...faces)));
      /* What follows a roster starts on the front of a sheet. */
      if (layout === "duplex" && sheets.length % 2) sheets.push(make("div", { class: "sheet reverse" }));
    }
  }
  const perSheet = plan.columns * plan.rows;
  for (let at = 0; at < cards.length; at += perSheet) {
    const batch = cards.slice(at, at + perSheet);
    const front = sheetOf(plan, layout === "duplex" ? batch.map(([face]) => [face]) : batch, false);
    if (marks === "1") front.insertAdjacentHTML("beforeend", cropMarks(plan, batch.length));
    sheets.push(front);
    if (layout === "duplex")
      sheets.push(
        sheetOf(
          plan,
          batch.map(([, face]) => [face]),
          true,
        ),
      );
  }
  return { sheets, cards: cards.length };
}
