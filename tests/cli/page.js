// Uses replay pages as a person would, with real keys and clicks, and checks what they then show.
// Its arguments are a browser, `chromium` or `firefox`, and the folder with the pages.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const puppeteer = require("puppeteer-core");

const [name, folder] = process.argv.slice(2);
const isFirefox = name === "firefox";

/** How each browser is given other colours: Firefox by a setting, and Chromium by a media feature. */
const DARK = [{ "layout.css.prefers-color-scheme.content-override": 0 }, { name: "prefers-color-scheme", value: "dark" }];
const FORCED = [{ "browser.display.document_color_use": 2 }, { name: "forced-colors", value: "active" }];

/** Calls `use` with a tab of a new browser. */
async function browse([settings, feature], use) {
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  const browser = await puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(),
    // Chromium has no usable sandbox as root, or on Ubuntu 24.04. It opens only the test's own pages.
    args: isFirefox ? [] : [...quiet, "--no-sandbox"],
    extraPrefsFirefox: settings,
    timeout: 120_000,
  });
  try {
    const tab = await browser.newPage();
    tab.on("pageerror", (error) => assert.fail(error));
    if (feature && !isFirefox) {
      await (await tab.createCDPSession()).send("Emulation.setEmulatedMedia", { features: [feature] });
    }
    await use(tab);
  } finally {
    await browser.close();
  }
}

async function open(tab, page, width, height) {
  await tab.goto("about:blank");
  await tab.setViewport({ width, height });
  await tab.goto(`file://${folder}/${page}`);
}

const text = (tab, selector) => tab.$eval(selector, (element) => element.textContent.trim());
const press = async (tab, ...keys) => {
  for (const key of keys) await tab.keyboard.press(key);
};

/** The boxes of the elements that are drawn. */
const boxes = (tab, selector) =>
  tab.$$eval(selector, (all) =>
    all
      .filter((element) => element.getAttribute("display") !== "none")
      .map((element) => ({ ...element.getBoundingClientRect().toJSON(), text: element.textContent })),
  );

/** Checks the slider's value, the number of O's marks and the hash. */
async function assertAt(tab, ...expected) {
  const [value, hash] = await tab.$eval("#slider", (slider) => [slider.valueAsNumber, location.hash]);
  assert.deepEqual([value, (await boxes(tab, "#board circle")).length, hash], expected);
}

async function steps(tab) {
  await open(tab, "small.html", 320, 640);
  const label = readFileSync(`${folder}/label`, "utf8");
  assert.deepEqual([await tab.title(), await text(tab, "h1")], [label, label]);
  for (const [act, ...expected] of [
    [() => press(tab, "ArrowLeft"), 0, 0, ""],
    [() => press(tab, "ArrowRight", "ArrowRight"), 2, 1, "#2"],
    [() => press(tab, "End", "ArrowRight"), 7, 3, "#7"],
    [() => tab.click("#back"), 6, 3, "#6"],
    [() => tab.reload(), 6, 3, "#6"],
    [() => press(tab, "Home"), 0, 0, ""],
    [() => tab.click("#next"), 1, 0, "#1"],
    [() => tab.click("#last"), 7, 3, "#7"],
    [() => tab.click("#slider", { offset: { x: 2, y: 10 } }), 0, 0, ""],
    [() => tab.click("[data-hash='4']"), 4, 2, "#4"],
    [() => tab.click("#first"), 0, 0, ""],
    [() => tab.click("#turning a").then(() => tab.waitForSelector("[aria-current]")), 2, 1, "#2"],
  ]) {
    await act();
    await assertAt(tab, ...expected);
  }
  assert.equal(await text(tab, "[aria-current]"), "2 b3 ??");
  assert.match(await text(tab, "#caption"), /O plays 2 \(b3\).* draw before, loss after; .* Candidates: A /);
  const letters = (await boxes(tab, "#board text")).map(({ text }) => text).filter((it) => /[A-Z]/.test(it));
  assert.deepEqual(letters.sort(), ["A", "B", "C"]);

  await tab.click(".rejected button");
  await assertAt(tab, 1, 0, "#rejected-2");
  assert.match(await text(tab, "#caption"), /O tries 5 \(b2\), which is rejected: the square is taken/);
  assert.equal((await boxes(tab, "#board [stroke*=rejected]")).length, 1);
}

async function keyboardAlone(tab) {
  await open(tab, "small.html#1", 390, 720);
  await press(tab, ...Array(7).fill("Tab"));
  assert.equal(await text(tab, ":focus"), "1 b2");
  await press(tab, "ArrowDown");
  await assertAt(tab, 1, 0, "#rejected-2");
  await press(tab, "ArrowRight", "ArrowRight");
  assert.equal(await text(tab, ":focus"), "3 a3");

  await open(tab, "small.html#38", 390, 720);
  assert.match(await text(tab, "#caption"), /not on this page/);
  await press(tab, "Tab", "Enter");
  assert.ok((await boxes(tab, "#key li"))[0].bottom < 720);
}

async function assertInView(tab, width, height) {
  const [list] = await boxes(tab, "#moves");
  const parts = await boxes(tab, "#board svg, nav > *, #caption, [aria-current]");
  assert.equal(parts.length, 8);
  for (const box of parts) {
    const isWhole = box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
    assert.ok(isWhole, `${JSON.stringify(box)} is not within ${width}×${height}`);
  }
  const [board, current] = [parts[0], parts[7]];
  assert.ok(Math.min(board.width, board.height) >= 300, JSON.stringify(board));
  assert.ok(current.top >= list.top - 1 && current.bottom <= list.bottom + 1);
}

async function staysInView(tab) {
  for (const size of [[390, 720], [844, 340], [1366, 650]]) {
    await open(tab, "ultimate.html", ...size);
    await tab.click("[data-hash='21']");
    await assertInView(tab, ...size);
    await tab.click("#turning a");
    await tab.waitForFunction(() => document.querySelector("[aria-current] i"));
    await assertInView(tab, ...size);
    await open(tab, "ultimate.html#40", ...size);
    await press(tab, ...Array(7).fill("Tab"), "End");
    await assertInView(tab, ...size);
  }
}

async function chartAndLabels(tab) {
  await open(tab, "large.html", 390, 720);
  const size = await tab.$eval("#board text", (label) => label.getAttribute("font-size") * label.getScreenCTM().a);
  assert.ok(size >= 10, `labels have ${size} pixels`);
  await tab.waitForSelector("#plot [visibility=visible]");
  const centres = (await boxes(tab, "#plot [visibility=visible]:not(.turning)")).map((it) => [it.x + it.width / 2, it.y + it.height / 2]);
  assert.ok(centres.length > 5);
  for (const [index, [x, y]] of centres.entries()) {
    assert.ok(centres.slice(0, index).every(([x0, y0]) => Math.hypot(x - x0, y - y0) > 11));
  }
  const plies = await tab.$$eval("#plot [visibility=visible]:not(.turning)", (all) => all.map((it) => Number(it.dataset.ply)));
  for (const index of [1, 3, 5]) {
    await tab.mouse.click(centres[index][0] - 5, centres[index][1] + 2);
    assert.equal(await tab.$eval("#slider", (slider) => slider.valueAsNumber), plies[index]);
  }
}

const style = (tab, selector, property) =>
  tab.$eval(selector, (element, key) => getComputedStyle(element)[key], property);

async function dark(tab) {
  await open(tab, "small.html#3", 390, 720);
  assert.equal(await style(tab, "body", "backgroundColor"), "rgb(20, 24, 30)");
  assert.equal(await style(tab, "#board circle", "stroke"), "rgb(108, 182, 255)");
}

async function forced(tab) {
  await open(tab, "small.html#3", 390, 720);
  assert.ok(await tab.evaluate(() => matchMedia("(forced-colors: active)").matches));
  assert.equal(await style(tab, "[aria-current]", "borderTopWidth"), "2px");
  assert.equal(await style(tab, "[data-hash='4']", "borderTopWidth"), "0px");
}

browse([], async (tab) => {
  for (const check of [steps, keyboardAlone, staysInView, chartAndLabels]) await check(tab);
})
  .then(() => browse(DARK, dark))
  .then(() => browse(FORCED, forced));
