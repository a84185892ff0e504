// Loads the library, once for the page and all its workers.

import init, { choices } from "./supertoe.js";

const response = await fetch(new URL("supertoe_bg.wasm", import.meta.url));
export const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

export const CHOICES = choices();
export { Game, Round, fault } from "./supertoe.js";
