// The tabs beside the map: the hand, the players, the log and the rules.

import { byId, h, show, svg, valueIn } from "./dom.js";
import { regionParts } from "./inspection.js";
import { icon, marked, plain } from "./markup.js";
import { linesOf, sectionsOf } from "./parts.js";
import { pictureOf, refsIn } from "./picture.js";
import { boardPictures } from "./stage.js";
import { fetched, state, store, update } from "./store.js";
import { idOf, lights } from "./targets.js";

const TABS = {
  map: ["Map", "M7 4h10l5 8-5 8H7l-5-8zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4"],
  hand: ["Hand", "M11 4l10 2-3 15-10-2zM8 6L3 8l4 12"],
  players: ["Players", "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M2 21c0-8 14-8 14 0M16 5c4 0 4 6 0 7M19 15c2 1 3 3 3 6"],
  log: ["Log", "M8 6h13M8 12h13M8 18h13M3 6h.1M3 12h.1M3 18h.1"],
  rules: ["Rules", "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14"],
};
const MOST_POINTERS = 4;
const MOST_LOG_PAGES = 50;

/** On a wide screen the map is always there, so a panel is too. */
const wide = matchMedia("(min-width: 1180px)");
wide.onchange = () => update();

/** What the log was last drawn from. It is long, so it is not drawn again for every tap. @type {unknown[]} */
let logDrawnFrom = [];

export function drawTabs() {
  const tab = wide.matches && store.tab === "map" ? "log" : store.tab;
  const isSeated = state().seats.some(({ mine }) => mine);
  const offered = Object.entries(TABS).filter(
    ([name]) => (name !== "hand" || isSeated) && (name !== "map" || !wide.matches),
  );
  const buttons = offered.map(([name, [label = "", d = ""]]) =>
    h(
      "button",
      { "data-key": name, "aria-current": name === tab && "page", onclick: () => openTab(name) },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d })),
      label,
    ),
  );
  show(byId("tabs"), buttons);
  document.body.dataset.tab = tab;
  const panels = { hand, players, log, rules };
  const panel = tab in panels ? panels[/** @type {keyof typeof panels} */ (tab)]() : [];
  if (tab !== "log") logDrawnFrom = [];
  if (panel) show(byId("panel"), [h("div.words", { "data-key": tab }, panel)]);
}

/** @param {string} tab */
export function openTab(tab) {
  update({ tab, folded: tab !== "map" });
  byId("panel").scrollTo(0, 0);
}

function hand() {
  const pictures = fetched("hand", "pictures", { at: "hand" }).answer?.pictures ?? [];
  const words = state().hand.length ? sectionsOf(state().hand) : [h("p", {}, "You hold nothing yet.")];
  return [...pictures.map((picture) => pictureOf({ picture, lights: lights() })), ...words];
}

/** Each player, and each chart that is no place on the map. */
function players() {
  const regions = state().regions.filter(({ ref }) => !ref || ref.startsWith("seat:"));
  const shown = regions.find(({ value }) => value === store.region) ?? regions.find(({ ref }) => ref) ?? regions[0];
  const chips = regions.map((region) =>
    h(
      "button.chip",
      { "data-key": region.value, "aria-pressed": region === shown, onclick: () => update({ region: region.value }) },
      icon(region.icon),
      marked(region.label),
    ),
  );
  return [
    h("div.buttons", {}, chips),
    ...(shown ? regionParts(shown.value, "players") : []),
    ...sectionsOf(state().board),
  ];
}

/** The newest comes first. */
function log() {
  const { answer, refusal } = fetched("log", "log", { pages: store.logPages });
  const pictures = boardPictures().answer?.pictures;
  const sources = [answer, refusal, pictures];
  if (logDrawnFrom.length && sources.every((source, place) => source === logDrawnFrom[place])) return null;
  logDrawnFrom = sources;
  const refs = refsIn(pictures ?? []).filter((ref) => !ref.startsWith("map:") && /\D/.test(ref.split(":")[1] ?? ""));
  const names = refs.map((ref) => ({ ref, words: wordsOf(idOf(ref)) }));
  const events = [...(answer?.events ?? [])].reverse();
  const isSeated = state().seats.some(({ mine }) => mine);
  const fresh = isSeated ? state().recent.length : 0;
  const list = (/** @type {string[]} */ some) =>
    h(
      "ol.events",
      {},
      some.map((event) => entry(event, names)),
    );
  return [
    fresh > 0 && h("h2", {}, "Since your last move"),
    fresh > 0 && list(events.slice(0, fresh)),
    events.length > fresh && h("h2", {}, fresh ? "Earlier" : "Newest first"),
    list(events.slice(fresh)),
    refusal && h("p.note", {}, refusal),
    answer &&
      !answer.whole &&
      store.logPages < MOST_LOG_PAGES &&
      h("button.move", { onclick: () => update({ logPages: store.logPages + 1 }) }, "Show older"),
  ];
}

/**
 * An event points at each thing on the board that it names.
 * @param {string} event
 * @param {{ ref: string, words: string }[]} names
 */
function entry(event, names) {
  const said = wordsOf(event);
  const named = names.filter(({ words }) => said.includes(words)).map(({ ref }) => ref);
  const pointers = named.slice(0, MOST_POINTERS).map((ref) => {
    const onclick = () =>
      update({ tab: wide.matches ? store.tab : "map", view: "board", pointedAt: ref, folded: true });
    return h("button.pointer", { "aria-label": `Show ${idOf(ref)} on the board`, onclick }, `${idOf(ref)} →`);
  });
  return h("li", {}, marked(event), pointers);
}

/** @param {string} text */
function wordsOf(text) {
  return ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}

function rules() {
  const { answer } = fetched("rules", "rules", { query: store.query });
  const oninput = (/** @type {Event} */ event) => update({ query: valueIn(event) });
  const label = "Find a rule or a card";
  const topics =
    answer?.topics.map((topic) => h("button.chip", { onclick: () => update({ query: topic }) }, topic)) ?? [];
  const isUnknown = answer && store.query.trim() && !answer.entries.length;
  return [
    h("input", {
      type: "search",
      maxlength: 40,
      placeholder: label,
      "aria-label": label,
      ".value": store.query,
      oninput,
    }),
    state().goal && !store.query && h("p.hint", {}, marked(state().goal)),
    ...linesOf(answer?.primer ?? []),
    h("div.buttons", {}, topics),
    ...(answer?.pictures.map((picture) => pictureOf({ picture })) ?? []),
    ...(answer?.entries.map(({ name, kind, text }) =>
      h("section", {}, h("h2", {}, name, h("small", {}, ` ${kind}`)), h("p", {}, text)),
    ) ?? []),
    isUnknown && h("p", {}, `Nothing matches “${plain(store.query)}”.`),
  ];
}
