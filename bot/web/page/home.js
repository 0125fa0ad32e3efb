// The front page of `spacegm web`: carry on with a game, or start one.

import { byId, h, show } from "./dom.js";
import { call, refusalOf } from "./server.js";

/** @import { Offer, Shelf } from "./types.js" */

const name = /** @type {HTMLInputElement} */ (byId("name"));
name.value = localStorage.getItem("name") ?? "";

/** @param {object} game */
async function start(game) {
  localStorage.setItem("name", name.value);
  try {
    location.assign((await call("start", { ...game, name: name.value })).path);
  } catch (error) {
    byId("trouble").textContent = refusalOf(error).message;
  }
}

/**
 * @param {string} label
 * @param {string} key
 * @param {(string | number)[]} settings
 * @param {string | number | undefined} usual
 */
function setting(label, key, settings, usual, detail = "") {
  const select = h(
    "select",
    { name: key, ".value": usual },
    settings.map((value) => h("option", { value }, String(value))),
  );
  return h("label.setting", {}, h("span", {}, label, detail && h("small", {}, detail)), select);
}

/**
 * A newcomer is offered the guided game first.
 * @param {Offer} offer
 * @param {Shelf} shelf
 */
function card(offer, shelf) {
  const isNew = Boolean(offer.goal) && !shelf.games.some(({ ruleset }) => ruleset === offer.key);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const given = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const changed = offer.options.filter(({ key, usual }) => given.get(`option ${key}`) !== usual);
    const options = changed.map(({ key }) => `${key}=${given.get(`option ${key}`)}`).join(" ");
    start({ ruleset: offer.key, players: Number(given.get("players")), level: given.get("level"), options });
  };
  const options = offer.options.map(({ label, key, settings, usual, detail }) =>
    setting(label, `option ${key}`, settings, usual, detail),
  );
  const learn = {
    type: "button",
    class: isNew ? "main" : "quiet",
    onclick: () => start({ ruleset: offer.key, guided: true }),
  };
  const guided = offer.goal && h("button.move", learn, "Learn it: a guided game", h("small", {}, offer.goal));
  const whole = h(
    "form",
    { onsubmit },
    setting("Players", "players", offer.players, offer.players[0]),
    setting("Opponents", "level", shelf.levels, shelf.levels.at(-1)),
    options.length > 0 && h("details", {}, h("summary", {}, "Table options"), options),
    h("button.move", { type: "submit", class: isNew ? "" : "main" }, "Start a game"),
  );
  const ways = isNew ? [guided, h("details", {}, h("summary", {}, "Or play a whole game"), whole)] : [whole, guided];
  return h(
    "section.card",
    { "aria-label": offer.title },
    h("h3", {}, offer.title),
    h("p.quiet", {}, offer.about),
    ways,
  );
}

/**
 * @param {string} title
 * @param {Shelf["games"]} games
 */
function list(title, games) {
  const links = games.map(({ path, title: game, stage, players, over }) =>
    h("a.move", { href: over ? `${path}#replay` : path }, game, h("small", {}, `${players} players · ${stage}`)),
  );
  return games.length > 0 && h("section", {}, h("h2", {}, title), h("div.cards", {}, links));
}

// Coming back with the Back button does not load the page again.
addEventListener("pageshow", async () => {
  try {
    const shelf = await call("games");
    show(byId("shelf"), [
      list(
        "Carry on",
        shelf.games.filter(({ over }) => !over),
      ),
      h(
        "section",
        {},
        h("h2", {}, "New game"),
        h(
          "div.cards",
          {},
          shelf.rulesets.map((offer) => card(offer, shelf)),
        ),
      ),
      list(
        "Replay",
        shelf.games.filter(({ over }) => over),
      ),
    ]);
  } catch (error) {
    byId("trouble").textContent = refusalOf(error).message;
  }
});
