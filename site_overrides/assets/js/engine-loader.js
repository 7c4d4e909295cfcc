/** @file Loads the engine's Python files into Pyodide, inside a worker. */

import { Bytecode, beforeCompiling, compiledLibrary, sha256 } from "./engine-bytecode.js";
import { ASSETS, download, LIBRARY, loadSettings, startPython } from "./python-loader.js";

export const ENGINE = "engine.zip";
const DOWNLOAD_SHARE = 0.85;
/** The rules make many objects and few cycles, so Python need not look for those often. */
const YOUNG_OBJECTS = 50_000;

const BOOT = `
import gc, json, sys
gc.set_threshold(${YOUNG_OBJECTS})
sys.path.append("/${ENGINE}")
from foefolio.engine.requests.dispatch import Dispatcher
lambda rules, declared: Dispatcher.for_rules(rules.split()).with_games(json.loads(declared).get).answer_json
`;

/**
 * @param {string} name
 * @param {Record<string, string>} digests
 */
export async function downloadArchive(name, digests) {
  const response = await download(new URL(name, ASSETS));
  const bytes = await response.arrayBuffer().catch(() => {
    throw new Error(`The download of ${name} was cut short.`);
  });
  if (((await sha256(bytes)) ?? digests[name]) !== digests[name])
    throw new Error(`The download of ${name} is damaged.`);
  return bytes;
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<(request: string) => string>} Answers a JSON request with JSON.
 */
export async function loadEngine(onProgress) {
  const bytecode = new Bytecode("foefolio-bytecode");
  const compiled = bytecode.load();
  const settings = await loadSettings();
  /* The compiled archive holds the engine as well as the library. */
  const library = compiled.then((bytes) => bytes ?? downloadArchive(LIBRARY, settings.digests));
  const engine = compiled.then((bytes) => (bytes ? null : downloadArchive(ENGINE, settings.digests)));
  /* On a return visit Python comes from the disk, too quickly to be worth measuring. */
  const report = compiled.then((bytes) =>
    bytes ? null : (/** @type {number} */ share) => onProgress(DOWNLOAD_SHARE * share),
  );
  const [pyodide, sources] = await Promise.all([startPython(settings, library, report), engine]);

  onProgress(0.95);
  if (sources) pyodide.FS.writeFile(`/${ENGINE}`, new Uint8Array(sources));
  const answer = pyodide.runPython(BOOT)(settings.rules.join(" "), settings.declared);
  if (sources && settings.compile) bytecode.save(() => compiledLibrary(pyodide, [`/${ENGINE}`]));
  return beforeCompiling(answer);
}
