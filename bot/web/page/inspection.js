// The sheet for a thing that has been tapped: what can be done there, and all that is known of it.

import { h } from "./dom.js";
import { marked } from "./markup.js";
import { begin, press } from "./moves.js";
import { inWords, moveButton } from "./parts.js";
import { pictureOf } from "./picture.js";
import { fetched, form, state, store, update } from "./store.js";
import { blanksAt, idOf, take, waysAt } from "./targets.js";

/** @import { Way } from "./targets.js" */

export function inspection() {
  const refs = store.inspected;
  const [region] = refs.flatMap((ref) => state().regions.filter((option) => option.ref === ref));
  const options = form()?.fields.flatMap((field) => ("options" in field ? field.options : [])) ?? [];
  const option = options.find(({ ref }) => ref === refs[0]);
  const name = idOf(refs[0] ?? "");
  // Beginning another move would drop the one in hand.
  const ways = store.form ? [] : waysAt(refs);
  const isOwnRegion = region && (region.ref === refs[0] || !refs[0]?.startsWith("card:"));
  const body = [
    h("div.options", {}, additions(refs), ways.map(wayButton)),
    ...(isOwnRegion ? regionParts(region.value) : ruleParts(name, Boolean(option || ways.length))),
  ];
  const back = moveButton(store.form ? "Back to my move" : "Back", () => update({ inspected: [] }));
  const named = isOwnRegion ? region : option;
  const fallback = Number.isNaN(Number(name)) ? name : (refs[0] ?? "").replace(":", " ");
  return { title: named?.label ?? fallback, note: named?.detail ?? "", body, foot: [h("div.buttons", {}, back)] };
}

/**
 * Each list of the form that the thing could be added to.
 * @param {string[]} refs
 */
function additions(refs) {
  const shown = form();
  const blanks = shown
    ? blanksAt(shown, refs).filter(({ field, option }) => field.kind === "amounts" && !option.barred)
    : [];
  return blanks.reverse().map(({ field, option }) =>
    moveButton(`${field.label}: one more ${option.label}`, () => shown && take(shown, field, option), {
      sign: option.icon,
    }),
  );
}

/** @param {string} region */
export function regionParts(region, part = "inspected") {
  const { answer, refusal } = fetched(part, "pictures", { at: "region", region }, region);
  const pictures = answer?.pictures ?? [];
  return [
    ...pictures.map((picture) => pictureOf({ picture })),
    inWords(pictures),
    refusal && h("p.note", {}, marked(refusal)),
  ];
}

/**
 * @param {string} name
 * @param {boolean} hasMoves
 */
function ruleParts(name, hasMoves) {
  const { answer } = fetched("inspected rule", "rules", { query: name }, name);
  const entries = answer?.entries.filter((entry) => entry.name === name) ?? [];
  if (answer && !entries.length && !hasMoves)
    return [h("p.quiet", {}, "The picture shows all that there is to know of this.")];
  return entries.map(({ kind, text }) => h("p", {}, h("b", {}, `${kind}. `), text));
}

/** @param {Way} way */
function wayButton(way) {
  if (!("shortcut" in way)) {
    return moveButton(`${way.action.label}: ${way.label}…`, () => begin(way.asked, way.action.key, way.values));
  }
  const { label, detail, menu, icon, review } = way.shortcut;
  const verb = menu.split(/[:…]/)[0] ?? "";
  const whole = !verb || label.includes(verb) ? label : `${verb}: ${label}`;
  return moveButton(whole, () => press(way.asked, way.shortcut), { look: review ? "" : "ready", detail, sign: icon });
}
