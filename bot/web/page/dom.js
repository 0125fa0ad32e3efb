// Building elements, and bringing the page into line with them. Text only ever becomes text nodes.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Props */

export const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Props>} */
const properties = new WeakMap();

/**
 * A prop that begins with "on" or with a dot is set as a property. Any other is an attribute.
 * @param {string} tag A name, and any classes after dots.
 * @param {Props} props
 * @param {...(Child | Child[])} children
 */
export function h(tag, props = {}, ...children) {
  const [name = "div", ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.append(...present(children.flat()));
  if (classes.length) element.className = classes.join(" ");
  /** @type {Props} */
  const own = {};
  for (const [key, value] of Object.entries(props)) {
    if (key.startsWith("on") || key.startsWith(".")) own[key.replace(".", "")] = value;
    else if (key === "class") element.classList.add(...String(value).split(" ").filter(Boolean));
    else if (value === false ? key.startsWith("aria-") : value != null) element.setAttribute(key, String(value));
  }
  properties.set(element, own);
  return Object.assign(element, own);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * Give a parent these children. Elements that are there already are kept, and so are focus, scrolling and typing.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  const spare = [...parent.childNodes];
  const kept = wanted.map((child) => {
    const place = spare.findIndex((old) => kindOf(old) === kindOf(child));
    const [old] = place < 0 ? [] : spare.splice(place, 1);
    return old ? updated(old, child) : child;
  });
  for (const old of spare) old.remove();
  kept.forEach((child, place) => {
    if (parent.childNodes[place] !== child) parent.insertBefore(child, parent.childNodes[place] ?? null);
  });
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {Event} event */
export function valueIn(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/** @param {Child[]} children */
function present(children) {
  return children
    .filter((child) => child !== false && child != null && child !== "")
    .map((child) => /** @type {Node | string} */ (child));
}

/** @param {Node} node */
function kindOf(node) {
  return node instanceof Element ? `${node.tagName} ${node.classList[0]} ${node.getAttribute("data-key")}` : "text";
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function updated(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // Whether a <details> is open is the reader's choice.
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const isCustom = old.tagName.includes("-");
  if (!isCustom) show(old, [...fresh.childNodes]);
  const own = { ...properties.get(fresh) };
  for (const key of Object.keys(properties.get(old) ?? {})) if (key.startsWith("on")) own[key] ??= null;
  properties.set(old, own);
  if (old === document.activeElement && old instanceof HTMLInputElement) delete own.value;
  return Object.assign(old, own);
}
