// The dialog that starts a game, from any page.

import { offeredRulesets, request } from "../api.js";
import { el } from "../dom.js";
import { follow, nextElo } from "../follower.js";
import { choices, complainAt, nameField } from "../forms.js";
import { gameLink, hasChallenges, isStatic } from "../links.js";
import { opposite } from "../sides.js";
import { keepSeat, recall, remember } from "../storage.js";
import { button, openDialog } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { blamed, explained } from "../words.js";
import { clockField, clockOf } from "./clock.js";
import { rulesFields, rulesOf } from "./rules.js";
import { FOLLOW, strengthField, strengthOf } from "./strength.js";

/** @import { Color, Game, Opponent, Ruleset } from "../types.js" */
/** @typedef {Record<string, string>} Answers The form's values, by name. */

const DEFAULTS = {
  opponent: "engine",
  level: "2",
  elo: "1500",
  color: "white",
  clock: "none",
  minutes: "20",
  increment: "5",
  days: "3",
  name: "",
};

/** @type {[string, string][]} */
const OPPONENTS = [
  ["engine", "Engine"],
  ["friend", "A friend"],
  ["local", "One screen"],
];
if (hasChallenges) OPPONENTS.splice(2, 0, ["anyone", "Anyone"]);

/** @type {Record<string, string>} Those in which somebody else joins, with what the button then says. */
const WAITS = isStatic ? {} : { friend: "Get the invitation", anyone: "List the challenge" };

/**
 * @typedef {{game?: string, ruleset?: Ruleset, fen?: string, opponent?: Opponent | "anyone", color?: string}} Start
 *   What to fill in: a game by its name or a whole ruleset, and the rest. What is left out is as it was last time.
 */

export const openNewGame = oneAtATime(async (/** @type {Start} */ start) => {
  const dialog = await offeredRulesets().then(
    (offered) => openDialog("New game", gameForm(offered, start), "new-game"),
    (error) => openFailure(error, start),
  );
  addEventListener("pagehide", () => dialog.close(), { once: true });
});

/**
 * @param {unknown} error
 * @param {Start} start
 */
function openFailure(error, start) {
  const retry = () => {
    dialog.close();
    openNewGame(start);
  };
  const problem = el("p", { class: "notice error", role: "alert" }, explained(error));
  const content = el("div", { class: "stack" }, problem, button("Try again", retry, { kind: "primary" }));
  const dialog = openDialog("New game", content);
  return dialog;
}

/**
 * @param {Ruleset[]} offered
 * @param {Start} start
 */
function gameForm(offered, { game, ruleset, fen, ...given }) {
  /** @type {Answers} */
  const answers = { ...DEFAULTS, ...recall("new-game", {}), ...given };
  const problem = el("p", { class: "notice error", role: "alert" });
  const submit = el("button", { class: "button primary start", autofocus: true }, "Start the game");
  const rules = rulesFields(offered, { game, ruleset, fen });

  const opponent = choices("Opponent", "opponent", OPPONENTS, answers.opponent);
  const strength = strengthField(answers);
  const rulesName = (/** @type {Answers} */ now) =>
    offered.find(({ toml }) => toml === now.game)?.name ?? "own";
  const color = choices(
    "Your side",
    "color",
    [
      ["white", "White"],
      ["random", "Random"],
      ["black", "Black"],
    ],
    answers.color,
  );
  const clock = clockField(answers);
  const byLink = el(
    "p",
    { class: "soft" },
    "After each move you send your friend a link, and they send one back.",
  );
  const name = nameField(answers.name);
  const form = el(
    "form",
    { class: "stack" },
    rules.game,
    opponent,
    strength.element,
    color,
    clock.element,
    byLink,
    name,
    rules.custom,
    el("div", { class: "dialog-foot stack" }, problem, submit),
  );

  const adapt = () => {
    const now = answersIn(form);
    strength.adapt(now, rulesName(now));
    color.hidden = name.hidden = now.opponent === "local";
    clock.adapt(now.opponent in WAITS);
    clock.element.hidden = isByLink(now);
    byLink.hidden = !isByLink(now);
    submit.textContent = WAITS[now.opponent] ?? "Start the game";
    problem.textContent = "";
  };
  adapt();
  form.addEventListener("input", adapt);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    // It stays so after a success, for the next page may be slow to come.
    submit.ariaDisabled = "true";
    const now = answersIn(form);
    await startGame(now, rulesName(now)).catch((error) => {
      submit.ariaDisabled = null;
      const { field, reason } = blamed(error);
      const control = form.querySelector(`[name="${field === "ruleset" ? "toml" : field}"]`);
      if (control instanceof HTMLElement && control.checkVisibility()) complainAt(control, reason);
      else problem.textContent = explained(error);
    });
  });
  return form;
}

/** @param {Answers} answers */
function isByLink({ opponent }) {
  return isStatic && opponent === "friend";
}

/** @param {HTMLFormElement} form */
function answersIn(form) {
  return /** @type {Answers} */ (Object.fromEntries(new FormData(form)));
}

/**
 * @param {Answers} answers
 * @param {string} rules
 */
async function startGame(answers, rules) {
  const { opponent, level, color, name } = answers;
  const player = opponent === "local" ? {} : { color, name };
  const clock = isByLink(answers) ? null : clockOf(answers);
  const against = opponent === "anyone" ? { opponent: "friend", listed: true } : { opponent };
  const body = { ...rulesOf(answers), ...player, ...against, ...strengthOf(answers, rules), clock };
  const game = await request("/games", { body });
  remember("new-game", Object.fromEntries(Object.keys(DEFAULTS).map((key) => [key, answers[key]])));
  if (opponent === "engine" && level === FOLLOW) follow(game.id, rules);
  enterGame(game);
}

/**
 * A rematch against the opponent that follows results, which is a new game since its Elo has moved.
 * @param {Game} last
 * @param {string} rules
 */
export async function startNextGame({ ruleset, start_fen, seats, players, clock }, rules) {
  const body = {
    ruleset: ruleset.toml,
    fen: start_fen,
    opponent: "engine",
    elo: nextElo(rules),
    color: opposite(seats[0]),
    name: players[seats[0]].name,
    clock: clock && {
      initial_ms: clock.initial_ms,
      increment_ms: clock.increment_ms,
      days_per_move: clock.days_per_move,
    },
  };
  const game = await request("/games", { body });
  follow(game.id, rules);
  enterGame(game);
}

/** @param {{id: string, token: string, seats: Color[]}} game One that has just been created. */
export function enterGame({ id, token, seats }) {
  location.assign(isStatic ? gameLink(id) : keepSeat(id, token, seats));
}
