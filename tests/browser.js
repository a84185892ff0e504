// Drives a browser, for the tests of the replay page and of the website.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const puppeteer = require("puppeteer-core");

/** How each browser is given other colours: Firefox by a setting, and Chromium by a media feature. */
const DARK = [{ "layout.css.prefers-color-scheme.content-override": 0 }, { name: "prefers-color-scheme", value: "dark" }];
const FORCED = [{ "browser.display.document_color_use": 2 }, { name: "forced-colors", value: "active" }];

/** Calls `use` with a tab of a new `chromium` or `firefox`. An error in a page fails. */
async function browse(name, [settings, feature], use) {
  const isFirefox = name === "firefox";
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

const style = (tab, selector, property) =>
  tab.$eval(selector, (element, key) => getComputedStyle(element)[key], property);

module.exports = { DARK, FORCED, boxes, browse, press, style, text };
