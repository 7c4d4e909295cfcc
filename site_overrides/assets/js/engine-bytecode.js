/**
 * @file Keeps the engine and the standard library compiled, since compiling them is most of Python's start.
 * They are compiled once, in the browser, because the Python that builds a site is not the one that runs here.
 */

const ASSETS = new URL("../", import.meta.url);
const CACHE = `foefolio-bytecode:${new URL("../", ASSETS).pathname}`;
/* The assets' folder is named for its contents, so this names one exact set of sources. */
const KEY = new URL("bytecode.zip", ASSETS).href;
const DELAY_MS = 300;

const COMPILER = `
import importlib.util, marshal, sitecustomize, zipfile

def compile_all(sources):
    unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    with zipfile.ZipFile("/bytecode.zip", "w") as compiled:
        for source in sources.split():
            with zipfile.ZipFile(source) as archive:
                for name in archive.namelist():
                    if name.endswith(".py"):
                        code = sitecustomize.compile_once(f"{source}/{name}", archive.read(name))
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

/** @returns {Promise<ArrayBuffer | null>} The compiled archive, if there is one and it is whole. */
export async function loadBytecode() {
  try {
    const response = await caches.match(KEY, { cacheName: CACHE });
    const bytes = await response?.arrayBuffer();
    return bytes && (await sha256(bytes)) === response?.headers.get("Digest") ? bytes : null;
  } catch {
    return null;
  }
}

/**
 * Compiles one module at a time, so that requests are answered in between.
 * @param {any} pyodide
 * @param {string[]} archives
 */
export async function saveBytecode(pyodide, archives) {
  const cache = await caches.open(CACHE);
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  const turns = new MessageChannel();
  for (const _ of pyodide.runPython(COMPILER)(archives.join(" "))) {
    await new Promise((resolve) => {
      turns.port1.onmessage = resolve;
      turns.port2.postMessage(null);
    });
  }
  const bytes = pyodide.FS.readFile("/bytecode.zip");
  pyodide.FS.unlink("/bytecode.zip");
  for (const request of await cache.keys()) await cache.delete(request);
  await cache.put(KEY, new Response(bytes, { headers: { Digest: (await sha256(bytes)) ?? "" } }));
}
