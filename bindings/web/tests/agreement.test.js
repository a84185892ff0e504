// The site's answers are the command's, on seeded games of every variant.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { BROWSERS, command, job, open, visit } = require("./support.js");

const objects = (words) => command([...words, "--format=json"]).trim().split("\n").map((line) => JSON.parse(line));

/** Every variant that the site offers, and other depths and sizes, as options of `generate`. */
async function boards(tab) {
  const names = await tab.$$eval("#variants option", (options) => options.map((option) => option.value));
  assert.ok(names.length >= 11);
  const others = [["free", 1], ["free", 3], ["ultimate", 3], ["26x2k3"], ["9x9-renju"]];
  return [...names.map((name) => [name]), ...others].map(([name, depth]) => [`--variant=${name}`, ...(depth ? [`--depth=${depth}`] : [])]);
}

/** Enters a text as a paste does, and gives what the page then shows. */
const judge = (tab, text) =>
  tab.$eval(
    "#text",
    (field, text) => {
      field.value = text;
      field.dispatchEvent(new Event("input"));
      const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
      const rejected = [...document.querySelectorAll(".rejected button")].map((it) => it.dataset.hash);
      const captions = [...document.querySelectorAll("#moves button")].map((it) => it.dataset.caption);
      return { lines: `${texts("#lines")}\n`, rejected, captions, cause: texts("#fault:not([hidden]) #cause")[0] };
    },
    text,
  );

async function reports(tab) {
  for (const board of await boards(tab)) {
    for (const game of command(["generate", "--seed=5", "--games=3", "--noise=0.15", ...board]).trim().split("\n")) {
      const shown = await judge(tab, game);
      assert.equal(shown.lines, command([game]), game);
      assert.deepEqual(shown.rejected, objects([game])[0].rejected.map(({ index }) => `rejected-${index}`));
      const captions = [...command(["replay", "--html", game]).matchAll(/data-caption="(.*?)"/g)];
      assert.deepEqual(shown.captions, captions.map(([, caption]) => caption));
    }
  }
  for (const game of ["NW.CC, NX.CC", "gomoku: h8 z9", "CC,\nNW.CC", "chess: e4", "é, CC"]) {
    const { cause } = await judge(tab, game);
    assert.throws(() => command([game]), ({ stderr }) => stderr.replaceAll("`", "").includes(`error: ${cause}\n`));
  }
}

async function searches(tab) {
  for (const board of await boards(tab)) {
    const game = command(["generate", "--seed=5", ...board]);
    const [text, short] = [3, 12].map((count) => command(["convert", `--first=${count}`], game).trim());
    for (const opponent of ["strong", "medium"]) {
      const words = ["best", text, `--opponent=${opponent}`, "--seed=7", "--nodes=3000", "--top=3"];
      const [{ candidates, nodes }] = objects(words);
      const reply = await job(tab, "best", { text, options: {} }, { opponent, seed: 7, nodes: 3000, top: 3 });
      assert.deepEqual([reply.nodes, reply.candidates.map(({ line }) => line)], [nodes, candidates.map(({ line }) => line)], text);
    }

    const source = { text: short, options: {} };
    const parts = await tab.evaluate(
      async (source, lessons) => {
        const game = new (await import(new URL("library.js", location.href).href)).Game(source);
        game.learn(lessons);
        return game.parts();
      },
      source,
      await job(tab, "lessons", source, 300),
    );
    const page = command(["replay", "--html", "--analyze", "--nodes=300", short]);
    for (const part of [parts.moves, parts.analysis, parts.key]) assert.ok(part && page.includes(part), short);
  }
}

for (const browser of BROWSERS) {
  test(`${browser} gives the command's answers`, (suite) =>
    visit(browser, [], async (tab, { url }) => {
      await open(tab, url);
      for (const check of [reports, searches]) await suite.test(check.name, () => check(tab));
    }));
}
