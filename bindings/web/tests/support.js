// Serves the built site under a path of its own, and runs the command that it is compared with.
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { browse } = require("../../../tests/browser.js");

const ROOT = join(__dirname, "../../..");
const SITE = join(ROOT, "target/site");
const PATH = "/some/path/";
const BROWSERS = ["chromium", "firefox"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** What the command prints. `SUPERTOE` names it. */
const command = (words, input) =>
  execFileSync(process.env.SUPERTOE ?? "supertoe", words, { input, encoding: "utf8", stdio: "pipe" });

/** Calls `use` with a tab of a new browser, and with the site: its `url`, what it `missed`, and `stop`. */
async function visit(browser, colours, use) {
  const missed = [];
  const server = createServer(async ({ url }, response) => {
    const name = url === PATH ? "index.html" : url.slice(PATH.length);
    const body = url.startsWith(PATH) && (await readFile(join(SITE, name)).catch(() => null));
    if (!body) missed.push(url);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Cache-Control": "no-store" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  try {
    await browse(browser, colours, (tab) => use(tab, { url: `http://127.0.0.1:${server.address().port}${PATH}`, missed, stop }));
  } finally {
    stop();
  }
}

const ready = (tab) => tab.waitForFunction(() => !document.getElementById("loading"));

/** Loads the site anew, with these fields in its address. */
async function open(tab, url, fields = {}, viewport = { width: 1280, height: 800 }) {
  const hash = Object.entries(fields).map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
  await tab.goto("about:blank");
  await tab.setViewport(viewport);
  await tab.goto(hash ? `${url}#${hash}` : url);
  await ready(tab);
}

/** Runs one of the worker's jobs, in a worker of its own. */
const job = (tab, name, ...inputs) =>
  tab.evaluate(
    async (name, inputs) => {
      const jobs = new (await import(new URL("jobs.js", location.href).href)).Jobs();
      return jobs.run(name, inputs).finally(() => jobs.close());
    },
    name,
    inputs,
  );

module.exports = { BROWSERS, ROOT, SITE, command, job, open, ready, visit };
