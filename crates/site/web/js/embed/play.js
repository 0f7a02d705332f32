// A game against the engine, or a position in which to try moves for both sides.

/** @import { Color, Position, Ruleset } from "../types.js" */
/** @import { Asked } from "./address.js" */
/** @import { News } from "./frame.js" */
import { askRules } from "../api.js";
import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { hasPass, opposite } from "../sides.js";
import { button, openDialog } from "../ui/buttons.js";
import { countdownText } from "../ui/countdown.js";
import { arrive } from "../ui/presses.js";
import { capitalised, rulesetTitle } from "../words.js";
import { DEFAULT_LEVEL } from "./address.js";
import { Frame } from "./frame.js";
import { matchFields } from "./match-fields.js";
import { moveNews } from "./news.js";
import { Trial } from "./trial.js";

/** @param {Asked} asked */
export async function showPlay({ show, setup, side, level = DEFAULT_LEVEL }) {
  const { ruleset, position: start } = await askRules(setup);
  const hasEngine = show === "play";
  const trial = new Trial(ruleset, start, draw);
  const byline = ruleset.author ? `By ${ruleset.author}` : hasEngine ? "Play the engine" : "A position";
  const frame = new Frame(
    { title: rulesetTitle(ruleset), subtitle: byline, start, onStep: (ply) => trial.goTo(ply) },
    { ruleset, orientation: side, onMove: ({ uci }) => trial.play(uci) },
  );
  const { board } = frame;
  const placeToPlay = linkTo(start.fen === ruleset.start ? "/rules" : "/editor", { ruleset, fen: start.fen });
  const pass = button("Pass", () => board.pass());
  const retry = button("Try again", () => trial.resume(), { kind: "primary" });
  const newGame = button("New game", () => trial.engine && askForMatch(trial.engine, begin));
  frame.controls.append(pass, retry);
  if (hasEngine) frame.controls.append(newGame);
  else frame.offerFlip();
  frame.offerTyping(() => trial.goTo(trial.line.length));

  /** @param {boolean} animate */
  function draw(animate) {
    const { position, line, ply, canMove, isAtEnd, engine } = trial;
    const { fen, danger, outcome } = position;
    const isStuck = trial.awaitsEngine && trial.failure !== "";
    const awaited = engine && isAtEnd && trial.awaitsEngine && !isStuck && opposite(engine.color);
    const moves = canMove ? position.moves : [];
    const idle = outcome ? "the game is over" : "";
    board.show({ fen, danger, moves, awaited, idle, lastMove: line[ply - 1] }, { animate });
    frame.show(position, line, ply);
    frame.say(newsOf(trial, ruleset, start));
    frame.link.href = hasEngine ? placeToPlay : linkTo("/analysis", { ruleset, fen });
    if (retry.hidden === isStuck) arrive(frame.controls);
    retry.hidden = !isStuck;
    pass.hidden = isStuck || !hasPass(ruleset);
    pass.ariaDisabled = String(!board.passMove);
    newGame.classList.toggle("primary", outcome !== null);
  }

  /** @param {{side: Color, level: number}} match */
  function begin({ side, level }) {
    board.cancel();
    board.orientation = side;
    trial.begin({ color: opposite(side), level });
  }

  if (hasEngine) begin({ side: side ?? start.turn, level });
  else trial.begin(null);
}

/**
 * @param {Trial} trial
 * @param {Ruleset} ruleset
 * @param {Position} start
 * @returns {News}
 */
function newsOf({ position, line, ply, engine, failure, isAtEnd, canMove, awaitsEngine }, ruleset, start) {
  const { outcome, turn, countdown } = position;
  if (failure) {
    const headline = awaitsEngine ? "The engine has not moved." : "That move was not made.";
    return { headline, detail: failure, tone: "bad" };
  }
  if (outcome) {
    if (!engine || !outcome.winner) return { headline: "Game over.", detail: outcome.text };
    return outcome.winner === engine.color
      ? { headline: "You lost.", detail: outcome.text, tone: "bad" }
      : { headline: "You won!", detail: outcome.text, tone: "good" };
  }
  if (engine && !isAtEnd) {
    const headline = ply > 0 ? moveNews(start, line, ply).headline : "The start.";
    const advice = canMove ? "A move here takes back the rest." : "Step to your turn to play another move.";
    return { headline, detail: advice };
  }
  const advice = engine
    ? `You have ${capitalised(opposite(engine.color))}, against the engine at level ${engine.level}.`
    : "Press a piece to see what it does, or try a move.";
  const detail = countdownText(countdown, ruleset) || (line[ply - 1]?.text ?? advice);
  if (!engine) return { headline: `${capitalised(turn)} to move.`, detail };
  return { headline: awaitsEngine ? "Thinking…" : "Your turn.", detail };
}

/**
 * @param {import("./trial.js").Engine} engine The last game's.
 * @param {(match: {side: Color, level: number}) => void} begin
 */
function askForMatch({ color, level }, begin) {
  const match = matchFields("Your side", { side: opposite(color), level });
  const start = () => {
    begin(match.read());
    dialog.close();
  };
  const starter = button("Start the game", start, { kind: "primary" });
  const dialog = openDialog("New game", el("div", { class: "stack" }, ...match.fields, starter));
}
