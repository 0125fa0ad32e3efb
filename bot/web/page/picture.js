// <board-picture>: one of the server's pictures, with its targets lit and close-ups laid over it.

import { h, svg } from "./dom.js";
import { plain } from "./markup.js";
import { tap } from "./targets.js";

/** @import { Light, Picture } from "./types.js" */
/** @typedef {{ picture: Picture, lights?: Light[], closeUps?: Picture | undefined, only?: string }} Content */

const SHAPES = "polygon, rect, circle, path, text, use";
/** A close-up is laid only over a thing that is drawn smaller than this share of it. */
const SMALLER = 0.8;

let parsed = 0;

class BoardPicture extends HTMLElement {
  /** @type {Content | null} */
  #content = null;
  #drawn = { source: "", closeUps: "", lights: "" };
  /** @type {SVGSVGElement | null} */
  #root = null;
  #closer = svg("g", { "aria-hidden": "true" });
  #lights = svg("g", {});
  // Nothing can be measured while it is hidden.
  #watcher = new ResizeObserver(() => this.#draw());

  /** @param {Content} content */
  set content(content) {
    this.#content = content;
    if (this.isConnected) this.#draw();
  }

  connectedCallback() {
    this.#draw();
    this.#watcher.observe(this);
    this.onclick = (/** @type {MouseEvent} */ event) => tap(this.#refsAt(event));
  }

  disconnectedCallback() {
    this.#watcher.disconnect();
  }

  #draw() {
    if (!this.#content) return;
    const { picture, lights = [], closeUps, only } = this.#content;
    if (picture.svg !== this.#drawn.source) this.#replace(picture);
    const root = this.#root;
    if (!root || !this.clientWidth) return;
    if (only) this.#cropTo(root, only);
    if ((closeUps?.svg ?? "") !== this.#drawn.closeUps) this.#layOver(root, closeUps);
    if (JSON.stringify(lights) !== this.#drawn.lights) this.#light(root, lights);
  }

  /** @param {Picture} picture */
  #replace(picture) {
    const root = parse(picture.svg);
    const art = svg(
      "g",
      { role: "img", "aria-label": plain(picture.alt) || "A picture", class: "art" },
      ...root.childNodes,
    );
    this.#closer.replaceChildren();
    this.#root = root;
    this.#drawn = { source: picture.svg, closeUps: "", lights: "" };
    this.#keepingFocus(() => {
      root.append(art, this.#closer, this.#lights);
      this.replaceChildren(root);
    });
  }

  /**
   * @param {SVGSVGElement} root
   * @param {string} ref
   */
  #cropTo(root, ref) {
    const [group] = groupsFor(root, ref);
    if (!group) return;
    const { x, y, width, height } = boxIn(root, group);
    for (const size of ["width", "height"]) root.removeAttribute(size);
    root.setAttribute("viewBox", `${x - 8} ${y - 1} ${width + 16} ${height}`);
    const words = [...group.querySelectorAll("text")].map((text) => text.textContent);
    root.querySelector(".art")?.setAttribute("aria-label", words.join(" "));
  }

  /**
   * @param {SVGSVGElement} root
   * @param {Picture | undefined} closeUps
   */
  #layOver(root, closeUps) {
    Object.assign(this.#drawn, { closeUps: closeUps?.svg ?? "", lights: "" });
    const parts = closeUps ? [...parse(closeUps.svg).querySelectorAll(":scope > defs, :scope > g")] : [];
    this.#closer.replaceChildren(...parts);
    const art = /** @type {Element} */ (root.querySelector(".art"));
    // All is measured before anything is moved, so that the picture is laid out only once.
    const fits = parts
      .filter((part) => part instanceof SVGGElement)
      .map((part) => {
        const [under] = groupsFor(art, part.dataset.ref ?? "");
        return { part, from: boxIn(root, firstShape(part)), to: under && boxIn(root, firstShape(under)) };
      });
    for (const { part, from, to } of fits) {
      if (to && to.width < from.width * SMALLER) {
        const transform = `translate(${to.x} ${to.y}) scale(${to.width / from.width}) translate(${-from.x} ${-from.y})`;
        this.#closer.append(svg("g", { transform }, part));
      } else {
        part.remove();
      }
    }
  }

  /**
   * @param {SVGSVGElement} root
   * @param {Light[]} lights
   */
  #light(root, lights) {
    this.#drawn.lights = JSON.stringify(lights);
    const marks = lights.flatMap((light) => {
      // A thing may be drawn in several parts, of which the first is its body.
      const [group] = [...groupsFor(this.#closer, light.ref), ...groupsFor(root, light.ref)];
      return group ? [lit(light, outline(root, group))] : [];
    });
    this.#keepingFocus(() => this.#lights.replaceChildren(...marks));
  }

  /** @param {() => void} change */
  #keepingFocus(change) {
    const focused = this.contains(document.activeElement) && document.activeElement?.getAttribute("data-light");
    change();
    /** @type {SVGElement | null} */
    const again = focused ? this.querySelector(`[data-light="${CSS.escape(focused)}"]`) : null;
    again?.focus({ preventScroll: true });
  }

  /**
   * A thing that is only words and signs has gaps in it, so one whose box holds the point counts too.
   * @param {MouseEvent} event
   */
  #refsAt({ clientX: x, clientY: y }) {
    const hit = document.elementsFromPoint(x, y).filter((element) => this.contains(element));
    const refs = hit.flatMap((element) => {
      const enclosing = [];
      for (
        let group = element.closest("[data-ref]");
        group;
        group = group.parentElement?.closest("[data-ref]") ?? null
      ) {
        enclosing.push(group);
      }
      return enclosing;
    });
    const around = [...this.querySelectorAll("[data-ref]")].filter((group) => {
      const box = group.getBoundingClientRect();
      return !isPolygon(group) && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    });
    const found = [...refs.filter((group) => !isPolygon(group)), ...around.reverse(), ...refs];
    return [...new Set(found.map((group) => group.getAttribute("data-ref") ?? ""))].filter(
      (ref) => ref !== OUTLOOK && !ref.startsWith("map:"),
    );
  }
}

customElements.define("board-picture", BoardPicture);

/** The part of a picture that says how a draft is likely to go. */
export const OUTLOOK = "outlook:draft";

/** @param {Content} content */
export function pictureOf(content) {
  return h("board-picture", { ".content": content });
}

/**
 * The refs of all that some pictures show.
 * @param {Picture[]} pictures
 */
export function refsIn(pictures) {
  const source = pictures.flatMap((picture) => picture.svg.match(/ data-ref="[^"]*"/g) ?? []);
  const groups = parse(
    `<svg xmlns="http://www.w3.org/2000/svg">${[...new Set(source)].map((mark) => `<g${mark}/>`).join("")}</svg>`,
  );
  return [...groups.children].map((group) => group.getAttribute("data-ref") ?? "");
}

/**
 * Ids are the whole page's, so each picture's get a prefix. The server escapes every quote that is not its own.
 * @param {string} source
 */
function parse(source) {
  const own = source.replace(/ id="|="#(?=icon-)|="url\(#/g, `$&p${++parsed}-`);
  const root = new DOMParser().parseFromString(own, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.adoptNode(root)));
}

/**
 * @param {Element} parent
 * @param {string} ref
 * @returns {SVGGraphicsElement[]}
 */
function groupsFor(parent, ref) {
  return [.../** @type {NodeListOf<SVGGElement>} */ (parent.querySelectorAll(`[data-ref="${CSS.escape(ref)}"]`))];
}

/** @param {Element} group */
function firstShape(group) {
  return /** @type {SVGGraphicsElement} */ (group.querySelector(SHAPES) ?? group);
}

/** @param {Element} group */
function isPolygon(group) {
  return firstShape(group).tagName === "polygon";
}

/**
 * @param {SVGSVGElement} root
 * @param {SVGGraphicsElement} element
 */
function matrixIn(root, element) {
  return DOMMatrix.fromMatrix(root.getScreenCTM() ?? undefined)
    .inverse()
    .multiply(element.getScreenCTM() ?? undefined);
}

/**
 * @param {SVGSVGElement} root
 * @param {SVGGraphicsElement} element
 */
function boxIn(root, element) {
  const [box, matrix] = [element.getBBox(), matrixIn(root, element)];
  const { x, y } = matrix.transformPoint({ x: box.x, y: box.y });
  return { x, y, width: box.width * matrix.a, height: box.height * matrix.d };
}

/**
 * A hex, an area or a card keeps its own shape. Anything else gets a box.
 * @param {SVGSVGElement} root
 * @param {SVGGraphicsElement} group
 */
function outline(root, group) {
  const [shape, box] = [firstShape(group), boxIn(root, group)];
  const isWhole = boxIn(root, shape).width > box.width * 0.85;
  if (!isPolygon(group) && !(isWhole && ["rect", "circle"].includes(shape.tagName))) {
    return svg("rect", { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4, rx: 6 });
  }
  const geometry = ["points", "x", "y", "width", "height", "rx", "cx", "cy", "r"].filter((name) =>
    shape.hasAttribute(name),
  );
  const attributes = Object.fromEntries(geometry.map((name) => [name, shape.getAttribute(name) ?? ""]));
  return svg(shape.tagName, { ...attributes, transform: String(matrixIn(root, shape)) });
}

/**
 * @param {Light} light
 * @param {Element} shape
 */
function lit({ ref, label, chosen }, shape) {
  const roles = { role: "button", tabindex: 0, "aria-label": label, "aria-pressed": String(chosen) };
  const mark = svg("g", { class: "light", "data-light": ref, ...roles }, shape);
  mark.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    tap([ref]);
  });
  // A screen reader's click has no place on the screen.
  mark.addEventListener("click", (event) => {
    if (event.detail) return;
    event.stopPropagation();
    tap([ref]);
  });
  return mark;
}
