/** @file Starts Pyodide inside a worker, and says why if it cannot. */

export const ASSETS = new URL("../", import.meta.url);
export const LIBRARY = "python_stdlib.zip";
const WASM_TYPE = "application/wasm";

const realFetch = fetch.bind(self);

/** @param {string | URL} url */
const nameOf = (url) => String(url).split("/").at(-1) ?? "";

/** @param {string} name */
const unreachable = (name) => Promise.reject(new Error(`${name} could not be downloaded. Check the connection.`));

/**
 * @param {string | URL} url
 * @param {RequestInit} [options]
 */
export async function download(url, options) {
  const response = await realFetch(url, options).catch(() => unreachable(nameOf(url)));
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${nameOf(url)}.`);
  return response;
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} onReceived
 */
async function measure(response, onReceived) {
  const reader = response.body?.getReader();
  let received = 0;
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    received += chunk.value.length;
    onReceived(received);
  }
}

/** @param {Error} error */
const unusable = (error) =>
  Promise.reject(
    new Error(`Python's download was damaged or cut short, or WebAssembly is blocked (${error.message}).`),
  );

/**
 * Chromium keeps the code that it has optimised, which halves a start, but does not reuse it for the service worker's
 * copy of a file. So where there is such a copy, the browser's own cache is tried first.
 * @param {string} url
 */
async function compileCached(url) {
  try {
    if (!(await caches.match(url))) return null;
    return await WebAssembly.compileStreaming(realFetch(url, { cache: "only-if-cached", mode: "same-origin" }));
  } catch {
    return null;
  }
}

/**
 * @param {string} url
 * @param {number} size
 * @param {Promise<((fraction: number) => void) | null>} onProgress
 */
async function compileDownload(url, size, onProgress) {
  const [response, report] = await Promise.all([download(url), onProgress]);
  if (report) measure(response.clone(), (bytes) => report(bytes / size)).catch(() => {});
  /* The response itself is passed on if it can be, since browsers keep its compiled code by its URL. */
  const labelled = response.headers.get("Content-Type") === WASM_TYPE;
  return WebAssembly.compileStreaming(
    labelled ? response : new Response(response.body, { headers: { "Content-Type": WASM_TYPE } }),
  ).catch(unusable);
}

/**
 * Pyodide hangs when one of its downloads fails, so it is handed downloads that are watched here.
 * The WebAssembly is compiled while Pyodide's scripts are still loading.
 * @param {Promise<WebAssembly.Module>} compiled
 * @param {Promise<BufferSource>} library
 * @returns {Promise<never>} Rejects if the WebAssembly cannot be started.
 */
function supplyPyodide(compiled, library) {
  self.fetch = async (url) => new Response(nameOf(String(url)) === LIBRARY ? await library : null);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_source, imports) => {
      const started = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports).catch(unusable),
      }));
      started.catch(reject);
      return started;
    };
  });
}

/** @returns {Promise<any>} What the build says of Pyodide and the engine. */
export async function loadSettings() {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
  return (await download(new URL("engine.json", ASSETS))).json();
}

/**
 * @param {any} settings
 * @param {Promise<BufferSource>} library The standard library's archive.
 * @param {Promise<((fraction: number) => void) | null>} onProgress Null if it is not worth measuring.
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(settings, library, onProgress) {
  const indexURL = new URL(settings.runtime, ASSETS).href;
  const url = `${indexURL}pyodide.asm.wasm`;
  const wasm = compileCached(url).then((found) => found ?? compileDownload(url, settings.wasmBytes, onProgress));
  const failure = supplyPyodide(wasm, library);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) =>
    import(indexURL + name).catch(() => unreachable(name)),
  );
  const started = Promise.all(scripts).then(([{ loadPyodide }, { default: createPyodideModule }]) =>
    loadPyodide({ indexURL, createPyodideModule, lockFileContents: settings.lock }),
  );
  const [pyodide] = await Promise.race([Promise.all([started, library, wasm]), failure]);
  return pyodide;
}
