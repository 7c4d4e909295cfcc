/**
 * @file The workshop's compiler. If it has run here before, it starts ahead of the page's other scripts.
 * Otherwise it waits for its first request, since its download would hold up what the page shows first.
 */

import { Bytecode } from "../engine-bytecode.js";
import { Compiler } from "./compiler.js";

export const compiler = new Compiler(() => {});

new Bytecode("foefolio-workshop").isKept().then((isKept) => (isKept ? compiler.started() : undefined));
