// Starts the site, or says why it can't.

import { element, messageOf } from "./dom.js";

try {
  await import("./app.js");
  element("loading").remove();
} catch (error) {
  element("loading").textContent = `This page could not start: ${messageOf(error)}`;
}

// Browsers allow this only over HTTPS or on localhost.
if ("serviceWorker" in navigator) await navigator.serviceWorker.register("offline.js");
