/** @file Starts Pyodide inside a worker, and loads the package's own Python files into it. */

const ASSETS = new URL("../", import.meta.url);
const DOWNLOAD_SHARE = 0.85;

const BOOT = `
import sys
sys.path.insert(0, "/engine.zip")
from foefolio.engine.dispatch import Dispatcher
lambda rules: Dispatcher.for_rules(rules.split()).answer_json
`;

const realFetch = fetch.bind(self);

/** @param {string | URL} url */
const nameOf = (url) => String(url).split("/").at(-1) ?? "";

/** @param {string | URL} url */
async function download(url) {
  const response = await realFetch(url).catch(() => {
    throw new Error(`${nameOf(url)} could not be downloaded. Check the connection.`);
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${nameOf(url)}.`);
  return response;
}

/**
 * Pyodide hangs when one of its downloads fails, so they are watched here. That also gives the progress.
 * @param {Record<string, number>} sizes
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<never>} Rejects when a download fails.
 */
function watchDownloads(sizes, onProgress) {
  const total = sizes["pyodide.asm.wasm"] + sizes["python_stdlib.zip"];
  let received = 0;
  return new Promise((_, reject) => {
    /** @param {Response} response */
    async function count(response) {
      const reader = response.body?.getReader();
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        received += chunk.value.length;
        onProgress(DOWNLOAD_SHARE * Math.min(received / total, 1));
      }
    }
    self.fetch = async (url) => {
      const request = download(String(url));
      request.catch(reject);
      const response = await request;
      count(response.clone()).catch(() => reject(new Error(`The download of ${nameOf(String(url))} was cut short.`)));
      const wasm = "application/wasm";
      const mislabelled = String(url).endsWith(".wasm") && response.headers.get("Content-Type") !== wasm;
      return mislabelled ? new Response(response.body, { headers: { "Content-Type": wasm } }) : response;
    };
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = instantiate(source, imports);
      started.catch((error) =>
        reject(new Error(`WebAssembly is blocked, or its download is damaged (${error.message}).`)),
      );
      return started;
    };
  });
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<(request: string) => string>} Answers a JSON request with JSON.
 */
export async function loadEngine(onProgress) {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
  const [settings, engine] = await Promise.all([
    download(new URL("engine.json", ASSETS)).then((response) => response.json()),
    download(new URL("engine.zip", ASSETS)).then((response) => response.arrayBuffer()),
  ]);
  const indexURL = new URL(settings.runtime, ASSETS).href;
  const failure = watchDownloads(settings.sizes, onProgress);
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`).catch(() => {
    throw new Error("pyodide.mjs could not be downloaded. Check the connection.");
  });
  const pyodide = await Promise.race([loadPyodide({ indexURL }), failure]);
  onProgress(0.95);
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(engine));
  return pyodide.runPython(BOOT)(settings.rules.join(" "));
}
