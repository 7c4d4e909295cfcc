/** @file The compiler on a page other than the workshop, which starts it only when there is work for it. */

import { dismiss, notify } from "../notices.js";
import { Compiler } from "./compiler.js";

const NOTICE = "compiler";

/** @type {Compiler | null} */
let compiler = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template T
 * @param {string} message Shown with the progress.
 * @param {(compiler: Compiler) => Promise<T>} work
 * @returns {Promise<T>} Rejects if the compiler fails, where a request would wait for it to start again.
 */
export function withCompiler(message, work) {
  const run = () =>
    new Promise((resolve, reject) => {
      const isNew = !compiler || Boolean(compiler.fault);
      const used = compiler && !isNew ? compiler : new Compiler(() => {});
      compiler = used;
      used.onChange = () =>
        used.fault ? reject(new Error(used.fault)) : notify(NOTICE, message, { progress: used.progress });
      if (isNew) used.start();
      else used.onChange();
      used
        .started()
        .then(() => work(used))
        .then(resolve, reject);
    }).finally(() => dismiss(NOTICE));
  const done = queue.then(run);
  queue = done.catch(() => {});
  return done;
}
