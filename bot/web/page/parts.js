// Pieces that several parts of the page share.

import { h } from "./dom.js";
import { icon, marked } from "./markup.js";
import { store } from "./store.js";

/** @import { Picture, Section } from "./types.js" */

/**
 * A button that makes or begins a move. While one is on its way, it keeps its focus but does nothing.
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {{ look?: string, detail?: string, sign?: string, disabled?: boolean, key?: string }} extras
 */
export function moveButton(label, onPress, { look = "", detail = "", sign = "", disabled = false, key = label } = {}) {
  const isOff = disabled || store.busy;
  const classes = `${look} ${disabled ? "off" : ""}`;
  return h(
    "button.move",
    { type: "button", class: classes, "data-key": key, "aria-disabled": isOff, onclick: () => isOff || onPress() },
    labelled(label, detail, sign),
  );
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {string} sign The name of an icon.
 */
export function labelled(label, detail, sign) {
  return [h("span.label", {}, icon(sign), marked(label)), detail && h("small", {}, marked(detail))];
}

/** @param {Section[]} sections */
export function sectionsOf(sections) {
  return sections.map(({ title, lines }) => h("section", {}, title && h("h2", {}, marked(title)), linesOf(lines)));
}

/** @param {string[]} lines */
export function linesOf(lines) {
  return lines.map((line) => h("p", {}, marked(line)));
}

/** @param {string[]} events */
export function eventList(events) {
  return h(
    "ol.events",
    {},
    events.map((event) => h("li", {}, marked(event))),
  );
}

/**
 * The facts of some pictures, for whoever would rather read or hear them.
 * @param {Picture[]} pictures
 */
export function inWords(pictures) {
  const lines = pictures.flatMap(({ text }) => text);
  return lines.length > 0 && h("details.words", {}, h("summary", {}, "In words"), linesOf(lines));
}

/** @param {number} due */
export function timeLeft(due) {
  const seconds = Math.max(0, Math.round(due - Date.now() / 1000 - store.skew));
  if (seconds < 600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min left`;
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)} h left` : `${Math.floor(seconds / 86400)} days left`;
}
