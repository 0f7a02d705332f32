// One puzzle. Its address holds all of it, so it outlasts the set that it came from.

/** @import { Puzzle } from "../puzzles/sets.js" */
/** @import { Asked } from "./address.js" */
/** @import { News } from "./frame.js" */
import { askRules, request } from "../api.js";
import { linkTo } from "../links.js";
import { Attempt } from "../puzzles/attempt.js";
import { feedbackOn, task } from "../puzzles/feedback.js";
import { movesOf } from "../puzzles/sets.js";
import { hasPass } from "../sides.js";
import { button } from "../ui/buttons.js";
import { countdownText } from "../ui/countdown.js";
import { onKeys } from "../ui/keys.js";
import { arrive } from "../ui/presses.js";
import { rulesetTitle } from "../words.js";
import { Frame } from "./frame.js";

/** Opening a puzzle asks the rules about each of its positions. */
const MOST_PLIES = 40;

/** @param {Asked} asked */
export async function showPuzzle({ setup, moves, id }) {
  const { ruleset, position: start } = await askRules(setup);
  const puzzle = await checked(ruleset.toml, start.fen, moves);
  /** @type {Attempt | undefined} */
  let attempt;
  const heading = { title: `Puzzle: win in ${movesOf(puzzle)}`, subtitle: rulesetTitle(ruleset) };
  const frame = new Frame(
    { ...heading, start, onStep: (ply) => attempt?.goTo(ply) },
    { ruleset, onMove: (move) => attempt?.play(move), onPress: (square) => void attempt?.reachFor(square) },
  );
  const { board, controls } = frame;
  const giveHint = () => attempt?.hint();
  const retry = button("Try again", () => attempt?.retry(), { kind: "primary" });
  const hint = button("Hint", giveHint, { symbol: "hint" });
  const reveal = button("Solution", () => attempt?.reveal());
  const pass = button("Pass", () => board.pass());
  const restart = button("Start over", () => attempt?.restart());
  const typed = frame.offerTyping(() => attempt?.resume());
  onKeys({ h: giveHint });

  function draw() {
    if (!attempt) return;
    const { isOver, verdict } = attempt;
    const isWrong = verdict === "wrong";
    frame.show(attempt.position, attempt.played, attempt.ply);
    frame.say(newsOf(attempt));
    if (restart.hidden === isOver || retry.hidden === isWrong) arrive(controls);
    controls.classList.toggle("solving", !isOver);
    for (const part of [hint, reveal, typed]) part.hidden = isOver;
    restart.hidden = !isOver;
    retry.hidden = !isWrong;
    pass.hidden = isOver || isWrong || !hasPass(ruleset);
    pass.ariaDisabled = String(!board.passMove);
  }

  attempt = await Attempt.load(puzzle, ruleset, board, draw);
  controls.append(retry, hint, reveal, pass, restart);
  frame.link.href =
    id && ruleset.builtin ? linkTo("/puzzles", { ruleset }, { id }) : linkTo("/analysis", attempt);
  attempt.begin();
}

/**
 * @param {string} ruleset
 * @param {string} fen
 * @param {string[]} moves
 * @returns {Promise<Puzzle>}
 */
async function checked(ruleset, fen, moves) {
  if (moves.length < 2 || moves.length > MOST_PLIES) {
    throw new Error(`a puzzle has from 2 to ${MOST_PLIES} moves: the one before it, and then its solution`);
  }
  const [last_move, ...solution] = moves;
  const line = { fen, last_move, solution };
  const { flaws } = await request("/puzzles/check", { body: { ruleset, puzzles: [line] } });
  if (flaws[0]) throw new Error(`this puzzle cannot be played: ${flaws[0]}`);
  return { ...line, id: "", themes: [] };
}

/**
 * The puzzles page's words, but for those about progress and the next puzzle.
 * @param {Attempt} attempt
 * @returns {News}
 */
function newsOf(attempt) {
  const { verdict, played, ply, hints, reason, countdown, ruleset } = attempt;
  const { title, detail } = feedbackOn(attempt);
  const story = played[ply - 1]?.text;
  if (verdict === "start" && hints === 0 && !reason) {
    return { headline: `${task(attempt)}.`, detail: countdownText(countdown, ruleset) || story };
  }
  return {
    headline: title.endsWith("!") ? title : `${title}.`,
    detail: attempt.isOver ? (story ?? "Step through it, or start over.") : detail,
    tone: verdict === "wrong" ? "bad" : verdict === "right" || verdict === "solved" ? "good" : undefined,
  };
}
