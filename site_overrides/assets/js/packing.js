/** @file JSON in a link's fragment: deflated, and in URL-safe base 64. */

/**
 * @param {BlobPart} data
 * @param {CompressionStream | DecompressionStream} stream
 */
const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toBase64 = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} code In either alphabet. */
export const fromBase64 = (code) =>
  Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toLinkCode = (bytes) => toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** @param {unknown} value */
export const pack = async (value) =>
  toLinkCode(await through(JSON.stringify(value), new CompressionStream("deflate")).arrayBuffer());

/**
 * @param {string} code
 * @returns {Promise<any>}
 */
export async function unpack(code) {
  try {
    return await through(fromBase64(code), new DecompressionStream("deflate")).json();
  } catch {
    throw new Error("The link is damaged or cut short. Ask for it again.");
  }
}

/** @param {string} text Enough to tell it from another text. */
export const digestOf = (text) =>
  [...text].reduce((sum, each) => (Math.imul(sum, 31) + (each.codePointAt(0) ?? 0)) >>> 0, text.length).toString(36);
