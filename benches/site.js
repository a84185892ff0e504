// The website's size, its search against the command's, and how soon the page answers while it thinks.
// docs/performance.md says how to run it.
const { readFileSync, readdirSync } = require("node:fs");
const { join } = require("node:path");
const { gzipSync } = require("node:zlib");
const { BROWSERS, SITE, command, job, open, visit } = require("../bindings/web/tests/support.js");

const ROUNDS = 7;
const NODES = 1_000_000;
const GAMES = ["ultimate: CC.CC", "codingame: CC.CC", "gomoku: h8 i9", "renju: h8 i9", "free: CC.CC"];
const STUDIED = [["--variant=ultimate"], ["--variant=gomoku"], ["--variant=ultimate", "--depth=3"]];

/** The median and the range. */
function spread(values, digits) {
  const sorted = values.toSorted((left, right) => left - right).map((value) => value.toFixed(digits));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

async function time(act) {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

/** Each side's time includes its start: that of a process, or of a worker. */
async function search(tab, text) {
  const ratios = [];
  for (let seed = 1; seed <= ROUNDS; seed += 1) {
    const native = await time(() => command(["best", text, `--nodes=${NODES}`, `--seed=${seed}`]));
    ratios.push((await time(() => job(tab, "best", { text, options: {} }, { nodes: NODES, seed }))) / native);
  }
  return spread(ratios, 2);
}

/** The milliseconds from each key to the frame after the next, while both workers search. */
async function answers(tab, url, options) {
  await open(tab, url, { game: command(["generate", "--seed=1", ...options]).trim(), move: 0, tab: "study" });
  await tab.evaluate(() => {
    globalThis.delays = [];
    const note = (start) => requestAnimationFrame(() => setTimeout(() => globalThis.delays.push(performance.now() - start)));
    addEventListener("keydown", (event) => note(event.timeStamp));
  });
  for (let step = 0; step < 30; step += 1) {
    await new Promise((resolve) => setTimeout(resolve, step % 3 ? 150 : 900));
    await tab.keyboard.press("ArrowRight");
  }
  return spread(await tab.evaluate(() => globalThis.delays), 0);
}

async function main() {
  const size = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  console.log(`gzipped: ${size} bytes`);
  for (const browser of BROWSERS) {
    await visit(browser, [], async (tab, { url }) => {
      await open(tab, url);
      for (const game of GAMES) console.log(`${browser}, a million nodes of ${game}, against the command: ${await search(tab, game)}`);
      for (const options of STUDIED) console.log(`${browser}, ms for a step in ${options.join(" ")}: ${await answers(tab, url, options)}`);
    });
  }
}

main();
