/**
 * @file Loads the site's compiler into Pyodide. It reads files beside its modules, so it runs from a folder.
 * Python and Jinja leave there what they compile, and the folder is kept as it is for the next visit.
 */

import { Bytecode, beforeCompiling, compiledLibrary, sha256 } from "../engine-bytecode.js";
import { downloadArchive, ENGINE } from "../engine-loader.js";
import { ASSETS, download, LIBRARY, loadSettings, startPython } from "../python-loader.js";

/** @typedef {[path: string, bytes: number, written: number]} Listed A folder has -1 bytes. */

const DATA = new URL("../../data/", ASSETS);
const FOLDER = "/workshop";
const DOWNLOAD_SHARE = 0.5;
const REST_MS = 1000;

const UNPACK = `
from io import BytesIO
from zipfile import ZipFile

def unpack(engine, compiler):
    ZipFile(BytesIO(engine.to_bytes())).extractall("${FOLDER}/python")
    ZipFile(BytesIO(ZipFile(BytesIO(compiler.to_bytes())).read("files.zip"))).extractall("${FOLDER}")

unpack
`;

const BOOT = `
import encodings, gc, importlib, json, os, pathlib, sys
gc.disable()
sys.dont_write_bytecode = False
sys.path.insert(0, "${FOLDER}/python")
# The engine's library has only some of the modules in these.
for package in (encodings, importlib):
    package.__path__.append(f"${FOLDER}/python/{package.__name__}")
os.makedirs("${FOLDER}/templates", exist_ok=True)
from jinja2 import FileSystemBytecodeCache
from foefolio.site.workshop.requests import Workshop

def open_workshop(sources):
    templates = FileSystemBytecodeCache("${FOLDER}/templates")
    workshop = Workshop(json.loads(sources), pathlib.Path("${FOLDER}/site"), templates)
    # All that has been made so far stays in use, so the collector need never go over it.
    gc.freeze()
    gc.enable()
    return workshop.answer_json

open_workshop
`;

/** @param {string} name These keep their names from build to build, so the browser must ask whether they changed. */
async function bytesOf(name) {
  const response = await download(new URL(name, DATA), { cache: "no-cache" });
  return response.arrayBuffer().catch(() => Promise.reject(new Error(`The download of ${name} was cut short.`)));
}

/**
 * @param {any} files Pyodide's file system.
 * @param {string} path
 * @returns {Listed[]}
 */
function listed(files, path = FOLDER) {
  const { mode, size, mtime } = files.stat(path);
  if (!files.isDir(mode)) return [[path, size, Number(mtime)]];
  const names = /** @type {string[]} */ (files.readdir(path)).filter((name) => !name.startsWith("."));
  return [[path, -1, 0], ...names.flatMap((name) => listed(files, `${path}/${name}`))];
}

/**
 * A line of JSON that says what follows, and then the library and each file.
 * @param {any} files
 * @param {Listed[]} list
 * @param {BufferSource} library
 */
function packed(files, list, library) {
  const contents = list.flatMap(([path, bytes]) => (bytes < 0 ? [] : [files.readFile(path)]));
  return new Blob([`${JSON.stringify([library.byteLength, list])}\n`, library, ...contents]).arrayBuffer();
}

/** @param {ArrayBuffer} buffer */
function unpacked(buffer) {
  let at = 0;
  const take = (/** @type {number} */ bytes) => {
    at += bytes;
    return new Uint8Array(buffer, at - bytes, bytes);
  };
  /** @type {[number, Listed[]]} */
  const [libraryBytes, list] = JSON.parse(new TextDecoder().decode(take(new Uint8Array(buffer).indexOf(10) + 1)));
  /** @param {any} files Python knows that bytecode is current by the time of its source. */
  function restore(files) {
    for (const [path, bytes, written] of list) {
      if (bytes < 0) files.mkdir(path);
      else files.writeFile(path, take(bytes));
      files.utime(path, written, written);
    }
  }
  return { library: take(libraryBytes), count: list.length, restore };
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<{pyodide: any, answer: (request: string) => string, build: string}>}
 */
export async function loadCompiler(onProgress) {
  const [compiler, sources] = [bytesOf("workshop/compiler.zip"), bytesOf("sources.json")];
  const digests = Promise.all([sources, compiler].map(async (bytes) => sha256(await bytes)));
  const bytecode = compiler.then(sha256).then((digest) => new Bytecode("foefolio-workshop", digest));
  const kept = bytecode.then((each) => each.load()).then((bytes) => bytes && unpacked(bytes));
  const loading = loadSettings().then((settings) => {
    const library = kept.then(async (last) => last?.library ?? downloadArchive(LIBRARY, settings.digests));
    const engine = kept.then((last) => (last ? null : downloadArchive(ENGINE, settings.digests)));
    const report = Promise.resolve((/** @type {number} */ share) => onProgress(DOWNLOAD_SHARE * share));
    return Promise.all([startPython(settings, library, report), library, engine, settings]);
  });
  const [[pyodide, library, engine, settings], last] = await Promise.all([loading, kept, digests]);

  onProgress(0.7);
  if (last) last.restore(pyodide.FS);
  else pyodide.runPython(UNPACK)(engine, await compiler);
  const open = pyodide.runPython(BOOT);
  onProgress(0.9);
  const answer = beforeCompiling(open(new TextDecoder().decode(await sources)));

  let [count, rest] = [last?.count, 0];
  /** @type {Promise<BufferSource> | undefined} */
  let compiled;
  /** Whatever a request has imported for the first time is kept too. */
  async function keep() {
    if (listed(pyodide.FS).length === count) return;
    await (await bytecode).save(async () => {
      compiled ??= last || !settings.compile ? Promise.resolve(library) : compiledLibrary(pyodide);
      const [bytes, list] = [await compiled, listed(pyodide.FS)];
      count = list.length;
      return packed(pyodide.FS, list, bytes);
    });
  }
  function keepAfterRest() {
    clearTimeout(rest);
    rest = setTimeout(keep, REST_MS);
  }
  keepAfterRest();
  return {
    pyodide,
    answer(request) {
      keepAfterRest();
      return answer(request);
    },
    build: [ASSETS.pathname, ...(await digests)].join(),
  };
}
