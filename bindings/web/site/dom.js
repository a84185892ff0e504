// Small tools for the page's elements.

import { all } from "./viewer.js";

/**
 * The element of a `type` with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export const byId = (id, type) => all(`#${id}`, type)[0];

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);

/** The button with this id, which now calls `act`. @param {string} id @param {() => void} act */
export function button(id, act) {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", act);
  return found;
}

/**
 * A new element. A string among its `children` is always text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A message of the library's, with what it quotes in backticks as code. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** Shows a message in the element with this id. @param {string} id @param {string} text */
export function say(id, text) {
  element(id).replaceChildren(...(text ? prose(text) : []));
}

/** Makes some `texts` the items of the list with this id. @param {string} id @param {string[]} texts */
export function listTexts(id, texts) {
  element(id).replaceChildren(...texts.map((text) => make("li", {}, ...prose(text))));
}

/** The message of something that was thrown. @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Tells the person something, until they next do anything. @param {string} text */
export function tell(text) {
  say("notice", text);
}

/** Does what the person asks for, or tells them the library's objection. @param {() => void} act */
export function attempt(act) {
  try {
    act();
  } catch (error) {
    tell(messageOf(error));
  }
}

/** @param {string} text @param {string} what names it for the person. */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied ${what}.`);
  } catch {
    tell(`The browser does not let this page copy ${what}.`);
  }
}
