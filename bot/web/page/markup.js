// Kernel markup as nodes. Its three marks are a seat, emphasis and an icon, and all else is literal.

import { h, svg } from "./dom.js";
import { store } from "./store.js";

/** @import { Icon } from "./types.js" */

const MARKS = /⟦(\d+)⟧|⟦([a-z0-9_]+):([^⟧]*)⟧|([⟪⟫])/g;

/** @type {Record<string, Icon>} */
let icons = {};

export async function loadIcons() {
  icons = await (await fetch("/page/icons.json")).json();
}

/** @param {string} text */
export function marked(text) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  let strong = false;
  let position = 0;
  /** @param {Node | string} node */
  const add = (node) => nodes.push(strong ? h("b", {}, node) : node);
  for (const mark of text.matchAll(MARKS)) {
    const [whole, seat, name, fallback = "", emphasis] = mark;
    if (mark.index > position) add(text.slice(position, mark.index));
    position = mark.index + whole.length;
    if (seat) add(h("bdi", {}, nameOf(seat)));
    else if (emphasis) strong = emphasis === "⟪";
    else add(icon(name ?? "", fallback) ?? fallback);
  }
  if (position < text.length) add(text.slice(position));
  return nodes;
}

/** @param {string} text */
export function plain(text) {
  return text.replace(MARKS, (_, seat, __, fallback) => (seat ? nameOf(seat) : (fallback ?? ""))).trim();
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number[]} seats */
export function listed(seats) {
  return new Intl.ListFormat("en-GB").format(seats.map((seat) => `⟦${seat}⟧`));
}

/**
 * @param {string} name
 * @param {string} label What it says to someone who cannot see it. With none, it is decoration.
 */
export function icon(name, label = "") {
  const found = icons[name];
  if (!found) return null;
  const [width, height] = found.size;
  const layers = [[found.path, found.colour ?? "currentColor"], ...found.details];
  const parts = layers.map(([d = "", fill = ""]) => svg("path", { d, fill }));
  if (found.letter) {
    const [[letter, fill], [x, y], size] = [found.letter, found.letter_at, height * 0.68];
    const style = { fill, "font-size": size, "font-weight": 900, "text-anchor": "middle" };
    parts.push(svg("text", { x, y: y + size / 3, ...style }, letter));
  }
  /** @type {Record<string, string>} */
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const size = { width: `${width / 15}em`, height: `${height / 15}em` };
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  return svg("svg", { class: "icon", viewBox, "fill-rule": "evenodd", ...size, ...meaning }, ...parts);
}

/** @param {string} seat */
function nameOf(seat) {
  return store.state?.seats[Number(seat)]?.name ?? `Seat ${Number(seat) + 1}`;
}
