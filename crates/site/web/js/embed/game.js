// A game to step through.

/** @import { Asked } from "./address.js" */
import { askRules } from "../api.js";
import { linkTo } from "../links.js";
import { capitalised, counted, resultText, rulesetTitle } from "../words.js";
import { Frame } from "./frame.js";
import { moveNews } from "./news.js";

/** @param {Asked} asked */
export async function showGame({ setup, moves, ply: firstPly = 0, side, white, black, result }) {
  const [{ ruleset, position: start }, { position: end, history: line }] = await Promise.all([
    askRules(setup),
    askRules({ ...setup, moves, history_from: 0 }),
  ]);
  // A resignation or a flag is not in the moves, so only the link can tell of it.
  const stated = end.outcome?.result ?? result;
  const score = stated && stated !== "*" ? resultText(stated) : "";
  const players = white || black ? `${white || "White"} vs ${black || "Black"}` : "";
  const length = counted(Math.ceil(line.length / 2), "move");
  const facts = [players ? rulesetTitle(ruleset) : length, score].filter(Boolean);
  const played = new URLSearchParams({ moves: moves.join(" ") });
  let shown = Math.min(firstPly, line.length);

  /** @param {number} ply */
  function newsAt(ply) {
    const advice = line.length > 0 ? "Step through the moves, or press a piece to see what it does." : "";
    const opening = { headline: `${capitalised(start.turn)} to move.`, detail: advice };
    const news = ply > 0 ? moveNews(start, line, ply) : opening;
    if (ply < line.length || !(score || end.outcome)) return news;
    const headline = [ply > 0 && news.headline, score].filter(Boolean).join(" · ");
    return { headline, detail: end.outcome?.text ?? news.detail };
  }

  /** @param {number} ply */
  function goTo(ply) {
    const lastMove = line[ply - 1];
    const { fen, danger } = lastMove ?? start;
    frame.board.show({ fen, danger, lastMove }, { animate: ply === shown + 1 });
    if (ply !== shown + 1 && ply !== shown) frame.board.announce(newsAt(ply).headline);
    shown = ply;
    frame.show({ fen, danger }, line, ply);
    frame.say(newsAt(ply));
    frame.link.href = `${linkTo("/analysis", { ruleset, fen: start.fen }, { ply: String(ply) })}#${played}`;
  }

  const frame = new Frame(
    { title: players || rulesetTitle(ruleset), subtitle: facts.join(" · "), start, onStep: goTo },
    { ruleset, orientation: side },
  );
  frame.offerFlip();
  goTo(shown);
}
