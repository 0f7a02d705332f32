// The open challenges, and the games that began as such.

/** @import { Challenge, GameSummary } from "../types.js" */
/** @import { Entry } from "./entries.js" */
import { request } from "../api.js";
import { find, part } from "../dom.js";
import { openNewGame } from "../new-game/dialog.js";
import { recallSeat } from "../storage.js";
import { capitalised, explained, isLiveClock, rulesetTitle, timeControlName } from "../words.js";
import { drawList } from "./entries.js";

const ASK_EVERY_MS = 3000;
const WATCHED_AT_FIRST = 3;
const NOBODY =
  "Nobody is waiting. List a game with days for each move, and it stays here while you are away.";

const [open, watch] = [part("challenges"), part("watch")];
const status = find("[role=status]", HTMLElement, open);
const more = find("button", HTMLButtonElement, watch);
/** @type {GameSummary[]} In the order in which they were first seen, so that a move does not shuffle them. */
let playing = [];
let showsAll = false;

find("button", HTMLElement, open).addEventListener("click", () => openNewGame({ opponent: "anyone" }));
more.addEventListener("click", () => {
  showsAll = true;
  drawGames();
  watch.querySelectorAll("a")[WATCHED_AT_FIRST].focus();
});

export async function followChallenges() {
  if (!document.hidden) {
    await request("/challenges").then(show, (error) => status.replaceChildren(explained(error)));
  }
  setTimeout(followChallenges, ASK_EVERY_MS);
}

/** @param {{challenges: Challenge[], games: GameSummary[]}} list */
function show({ challenges, games }) {
  const words = challenges.length > 0 ? "" : NOBODY;
  if (status.textContent !== words) status.textContent = words;
  // Whoever made a live one is waiting now.
  const isLater = (/** @type {Challenge} */ { clock }) => Number(!isLiveClock(clock));
  drawList(
    find("ul", HTMLElement, open),
    challenges.sort((a, b) => isLater(a) - isLater(b)).map(challengeEntry),
  );

  const places = new Map(playing.map(({ id }, index) => [id, index]));
  const place = (/** @type {GameSummary} */ { id }) => places.get(id) ?? places.size;
  playing = games.filter(({ id }) => !recallSeat(id)).sort((a, b) => place(a) - place(b));
  drawGames();
}

function drawGames() {
  const shown = showsAll ? playing : playing.slice(0, WATCHED_AT_FIRST);
  watch.hidden = playing.length === 0;
  more.hidden = shown.length === playing.length;
  more.textContent = `Show all ${playing.length}`;
  drawList(find("ul", HTMLElement, watch), shown.map(gameEntry));
}

/**
 * @param {Challenge} challenge
 * @returns {Entry}
 */
function challengeEntry({ id, name, color, ruleset, start_fen, clock }) {
  const isOwn = recallSeat(id) !== null;
  return {
    id,
    who: name ?? "Anonymous",
    rules: rulesetTitle(ruleset) + (start_fen ? ", from a position" : ""),
    terms: timeControlName(clock),
    status: isOwn ? "Yours" : `Play ${capitalised(color)}`,
    isOurs: !isOwn,
  };
}

/**
 * @param {GameSummary} game
 * @returns {Entry}
 */
function gameEntry(game) {
  const { id, players, ruleset, clock, ply } = game;
  return {
    id,
    who: [players.white, players.black].map(({ name }) => name ?? "Anonymous").join(" vs "),
    rules: rulesetTitle(ruleset),
    terms: timeControlName(clock),
    status: `Move ${Math.floor(ply / 2) + 1}`,
    isOurs: false,
    picture: { game, side: "white" },
  };
}
