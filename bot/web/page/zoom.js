// Pinching, dragging and zooming the stage. Panning by touch, wheel or key is the browser's own scrolling.

import { byId } from "./dom.js";
import { store, update } from "./store.js";

const [LEAST, MOST] = [0.5, 4.5];
/** The width in pixels from which close-ups can be read. */
const CLOSE_WIDTH = 740;
const DRAG_PIXELS = 6;
const TOOLS_HEIGHT = 44;

const [viewport, canvas] = [byId("viewport"), byId("canvas")];
let zoom = 1;

export function isClose() {
  return zoom > 1 && canvas.offsetWidth >= CLOSE_WIDTH;
}

/**
 * What is at a point of the screen stays there. By default that is the middle of the stage.
 * @param {number} factor
 * @param {{ x: number, y: number }} point
 */
export function zoomBy(factor, point = middleOf(viewport)) {
  const [before, wasClose] = [canvas.getBoundingClientRect(), isClose()];
  zoom = Math.min(MOST, Math.max(LEAST, zoom * factor));
  canvas.style.setProperty("--zoom", String(zoom));
  const after = canvas.getBoundingClientRect();
  const scale = after.width / (before.width || 1);
  viewport.scrollBy(
    after.left + (point.x - before.left) * scale - point.x,
    after.top + (point.y - before.top) * scale - point.y,
  );
  if (isClose() !== wasClose) update();
}

export function resetZoom() {
  zoomBy(1 / zoom);
  viewport.scrollTo(0, 0);
}

/**
 * Scroll until these are in the middle, unless they can all be seen already.
 * @param {Element[]} marks
 */
export function reveal(marks) {
  const [frame, boxes] = [viewport.getBoundingClientRect(), marks.map((mark) => mark.getBoundingClientRect())];
  if (!boxes.length) return;
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  const [left, right] = [Math.min(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.right))];
  if (top >= frame.top && bottom <= frame.bottom - TOOLS_HEIGHT && left >= frame.left && right <= frame.right) return;
  const middle = middleOf(viewport);
  viewport.scrollBy(
    (left + right) / 2 - middle.x,
    Math.min((top + bottom + TOOLS_HEIGHT) / 2 - middle.y, top - frame.top - 4),
  );
}

// The sheet grows once it has the details of what was tapped, and must not cover that.
new ResizeObserver(() => {
  const tapped = store.inspected[0];
  if (tapped) reveal([...canvas.querySelectorAll(`[data-light="${CSS.escape(tapped)}"]`)]);
}).observe(viewport);

/** @param {Element} element */
function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** @param {TouchList} touches */
function gripOf(touches) {
  const [one, other] = touches;
  if (!one || !other) return null;
  const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { x, y, span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

/** @type {ReturnType<typeof gripOf>} */
let grip = null;
/** @param {TouchEvent} event */
function pinch(event) {
  const next = gripOf(event.touches);
  if (next && event.cancelable) event.preventDefault();
  if (grip && next && event.type === "touchmove") {
    viewport.scrollBy(grip.x - next.x, grip.y - next.y);
    zoomBy(next.span / grip.span, next);
  }
  grip = next;
}
viewport.addEventListener("touchstart", pinch, { passive: false });
viewport.addEventListener("touchmove", pinch, { passive: false });

// A trackpad's pinch arrives as the wheel with Ctrl held.
viewport.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);

viewport.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "+" || event.key === "=") zoomBy(1.4);
  if (event.key === "-") zoomBy(1 / 1.4);
  if (event.key === "0") resetZoom();
});

let dragged = 0;
viewport.addEventListener("pointerdown", () => {
  dragged = 0;
});
viewport.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons !== 1 || event.target === viewport) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  viewport.scrollBy(-event.movementX, -event.movementY);
});
viewport.addEventListener(
  "click",
  (event) => {
    if (dragged > DRAG_PIXELS) event.stopPropagation();
  },
  { capture: true },
);
