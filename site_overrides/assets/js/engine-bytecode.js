/**
 * @file Keeps Python's files compiled, for the engine and for the workshop, since compiling is most of a start.
 * They are compiled once, in the browser, because the Python that builds a site is not the one that runs here.
 */

const ASSETS = new URL("../", import.meta.url);
const DELAY_MS = 300;

const COMPILER = `
import importlib.util, marshal, sitecustomize, sys, zipfile

def compile_all(sources):
    unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    with zipfile.ZipFile("/bytecode.zip", "w") as compiled:
        library = next(path for path in sys.path if path.endswith(".zip"))
        for source in [library, *sources.split()]:
            with zipfile.ZipFile(source) as archive:
                for name in archive.namelist():
                    if name.endswith(".py"):
                        path = f"{source}/{name}"
                        code = sitecustomize.compiled.get(path) or compile(archive.read(name), path, "exec")
                        compiled.writestr(name + "c", unchecked + marshal.dumps(code))
                        yield True
    sitecustomize.compiled.clear()

compile_all
`;

/**
 * @param {BufferSource} bytes
 * @returns {Promise<string | undefined>} Nothing on a site without HTTPS, where browsers do not hash.
 */
export async function sha256(bytes) {
  const digest = await crypto.subtle?.digest("SHA-256", bytes);
  return digest && [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** One program's compiled files. */
export class Bytecode {
  /**
   * @param {string} cache Each program has its own, which holds only its latest files.
   * @param {string} [sources] With the assets' folder, which is named for its contents, it names one exact set of sources.
   */
  constructor(cache, sources = "") {
    this.cache = `${cache}:${new URL("../", ASSETS).pathname}`;
    this.key = new URL(`bytecode?${sources}`, ASSETS).href;
  }

  /** Whether any version of the program has been saved. */
  isKept = async () => Boolean(await self.caches?.has(this.cache).catch(() => false));

  /** @returns {Promise<ArrayBuffer | null>} What was saved, if it is there and whole. */
  async load() {
    try {
      const response = await caches.match(this.key, { cacheName: this.cache });
      const bytes = await response?.arrayBuffer();
      return bytes && (await sha256(bytes)) === response?.headers.get("Digest") ? bytes : null;
    } catch {
      return null;
    }
  }

  /** @param {() => Promise<BufferSource>} make It is spared where nothing can be stored, and every start is like the first. */
  async save(make) {
    try {
      const cache = await caches.open(this.cache);
      busyUntil = performance.now() + DELAY_MS;
      await rest();
      const bytes = await make();
      for (const request of await cache.keys()) if (request.url !== this.key) await cache.delete(request);
      await cache.put(this.key, new Response(bytes, { headers: { Digest: (await sha256(bytes)) ?? "" } }));
    } catch {}
  }
}

let busyUntil = 0;

/** Waits for as long as requests follow one another, as those of a forecast do. */
async function rest() {
  while (performance.now() < busyUntil) await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
}

/**
 * The same function, which compiling now gives way to.
 * @param {(request: string) => string} answer
 * @returns {(request: string) => string}
 */
export const beforeCompiling = (answer) => (request) => {
  const text = answer(request);
  busyUntil = performance.now() + DELAY_MS;
  return text;
};

/**
 * Compiles one module at a time, so that requests are answered in between.
 * @param {any} pyodide
 * @param {string[]} [archives]
 * @returns {Promise<Uint8Array<ArrayBuffer>>} The standard library's archive, with those in it too.
 */
export async function compiledLibrary(pyodide, archives = []) {
  const turns = new MessageChannel();
  for (const _ of pyodide.runPython(COMPILER)(archives.join(" "))) {
    await new Promise((resolve) => {
      turns.port1.onmessage = resolve;
      turns.port2.postMessage(null);
    });
    await rest();
  }
  const bytes = pyodide.FS.readFile("/bytecode.zip");
  pyodide.FS.unlink("/bytecode.zip");
  return bytes;
}
