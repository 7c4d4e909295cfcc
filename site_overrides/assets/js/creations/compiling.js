/** @file Keeps what is compiled of the reader's creations up to date, on whichever page needs it. */

import { sha256 } from "../engine-bytecode.js";
import { notify } from "../notices.js";
import { ASSETS, fileUrl, reasonOf } from "../site.js";
import { amendCreation, creation, creations, loadCompiled, saveCompiled, saveCreation } from "./store.js";

/** @typedef {import("./store.js").Creation} Creation */
/** @typedef {import("./store.js").Compiled} Compiled */
/** @typedef {import("../workshop/compiler.js").Compiler} Compiler */
/** @typedef {Pick<import("../workshop/session.js").Finished, "uses" | "playable" | "look">} Finished */

/** A workshop in another tab compiles an edit within this time, and needs no help. */
const QUIET_MS = 2000;

/** @type {Promise<string> | undefined} */
let site;
/** @type {Promise<void> | null} */
let updating = null;

/** How the compiler's `build` would start. It can be known without starting the compiler. */
function siteBuild() {
  site ??= fetch(fileUrl("data/sources.json"), { cache: "no-cache" })
    .then(async (response) => (response.ok ? sha256(await response.arrayBuffer()) : ""))
    .catch(() => "")
    .then((digest) => [ASSETS.pathname, digest].join());
  return site;
}

/**
 * The state of the creations that bear on one. Any of them might mend one that has errors.
 * @param {Creation} made
 * @param {Pick<Compiled, "needs" | "playable">} compiled
 * @param {Creation[]} all
 */
function basisOf(made, { needs, playable }, all) {
  const others = all.filter(({ id }) => id !== made.id && (!playable || needs.includes(id)));
  return [made.updated, others.length, others.reduce((sum, { updated }) => sum + updated, 0)].join();
}

/**
 * @param {Creation} made
 * @param {Finished} finished
 * @param {Creation[]} all As the compiler knew them.
 * @param {string} build
 * @returns {Compiled}
 */
export function compiledFrom(made, { uses, playable, look }, all, build) {
  const needs = [...new Set(Object.values(uses))];
  return { id: made.id, text: made.text, needs, playable, look, build, basis: basisOf(made, { needs, playable }, all) };
}

/**
 * A name goes on meaning the creation that it first meant, whatever that is called later.
 * @param {Creation} made
 * @param {Finished} finished
 */
export const withUses = (made, { uses }) =>
  Object.keys(uses).length ? { ...made, uses: { ...made.uses, ...uses } } : made;

/** @param {string} [build] Without it, the one that the site has now. */
export async function staleCreations(build) {
  if (!creations().length) return [];
  const start = build ?? (await siteBuild());
  const compiled = new Map((await loadCompiled()).map((each) => [each.id, each]));
  return creations().filter((made, _, all) => {
    const last = compiled.get(made.id);
    return (
      made.waiting ||
      !(last?.build.startsWith(start) && last.text === made.text && last.basis === basisOf(made, last, all))
    );
  });
}

/**
 * @param {Compiler} compiler
 * @param {Creation} made
 * @returns {Promise<Finished & {name: string}>}
 */
const finish = (compiler, made) =>
  compiler.ask("finish", { creation: made }).catch(() => ({ name: "", uses: {}, playable: null }));

/**
 * @param {Compiler} compiler
 * @param {Creation} made
 * @returns {Promise<Creation>} With all that was waiting carried out.
 */
export async function caughtUp(compiler, made) {
  const { waiting, ...rest } = made;
  return waiting ? { ...rest, ...(await compiler.ask("catch_up", { creation: made })) } : made;
}

/**
 * @param {Compiler} compiler It has started.
 * @param {() => boolean} [mustWait]
 */
export async function compileStale(compiler, mustWait = () => false) {
  const due = new Set((await staleCreations(compiler.build)).map(({ id }) => id));
  if (!due.size || mustWait()) return;
  const all = creations();
  await compiler.ask("know", { creations: all });
  for (const stored of all.filter(({ id }) => due.has(id))) {
    if (mustWait()) return;
    const made = await caughtUp(compiler, stored).catch(() => stored);
    const finished = await finish(compiler, made);
    if (creation(made.id)?.updated !== made.updated) continue;
    if (made !== stored) saveCreation(made);
    amendCreation({ ...withUses(made, finished), name: finished.name || made.name });
    await saveCompiled(compiledFrom(made, finished, all, compiler.build));
  }
}

/** @type {(message: string, work: (compiler: Compiler) => Promise<void>) => Promise<void>} */
const compiling = async (message, work) => (await import("../workshop/on-demand.js")).withCompiler(message, work);

/** Compiles what the workshop was left too soon to finish, or what the site has changed under. Never rejects. */
export function bringUpToDate() {
  async function update() {
    if (document.querySelector("ff-workshop")) return;
    const isEdited = () => creations().some(({ updated }) => Math.abs(Date.now() - updated) < QUIET_MS);
    while ((await staleCreations()).length) {
      if (!(document.hidden || isEdited())) return compiling("Bringing your own creations up to date…", compileStale);
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    }
  }
  /* After a failure, this page does not try again. */
  updating ??= update().then(
    () => {
      updating = null;
    },
    (error) => notify("own", `Your own creations may be missing or out of date. ${reasonOf(error)}`),
  );
  return updating;
}

/**
 * Makes creations playable without keeping them.
 * @param {Creation[]} lent With all that they name.
 */
export async function compileLent(lent) {
  const [build, compiled] = [await siteBuild(), await loadCompiled(true)];
  const isReady = (/** @type {Creation} */ { id, text }) =>
    creation(id) || compiled.some((each) => each.id === id && each.text === text && each.build.startsWith(build));
  const due = lent.filter((each) => !isReady(each));
  if (!due.length) return;
  await compiling("Compiling the creatures that came with the link…", async (compiler) => {
    await compiler.ask("know", { creations: lent });
    for (const made of due)
      await saveCompiled({ ...compiledFrom(made, await finish(compiler, made), lent, compiler.build), lent });
  });
}
