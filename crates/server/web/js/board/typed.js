// A field for typing moves.

import { el } from "../dom.js";
import { CODE } from "../forms.js";
import { explained } from "../words.js";

/** @import { Move } from "../types.js" */
/** @import { Board } from "./board.js" */

const MOST_SUGGESTIONS = 8;
let fields = 0;

/**
 * @param {Board} board
 * @param {{resolve: (text: string) => Promise<Move>}} rules `resolve` reads what is not exactly a move's SAN or
 *   UCI, and rejects with the reason if it is no legal move.
 */
export function typedMoves(board, { resolve }) {
  const id = `typed-move-${++fields}`;
  const input = el("input", {
    ...CODE,
    placeholder: "Type a move",
    maxlength: 40,
    enterkeyhint: "send",
    "aria-label": "Type a move",
    "aria-describedby": `${id}-error ${id}-suggestions`,
  });
  const suggestions = el("p", { id: `${id}-suggestions`, class: "typed-suggestions" });
  const error = el("p", { id: `${id}-error`, class: "typed-error", role: "alert" });
  const form = el("form", { class: "typed-move" }, input, suggestions, error);

  /** @param {string} [problem] */
  function refresh(problem = "") {
    const matches = problem ? [] : completions(board.state.offered, input.value.trim());
    const more = matches.length > MOST_SUGGESTIONS ? ["…"] : [];
    suggestions.textContent = [...matches.slice(0, MOST_SUGGESTIONS), ...more].join("  ");
    error.textContent = problem;
    input.setAttribute("aria-invalid", String(problem !== ""));
  }

  async function submit() {
    const text = input.value.trim();
    const { fen, offered, moves } = board.state;
    if (!text) return;
    const known = /^pass$/i.test(text)
      ? board.passMove
      : offered.find(({ san, uci }) => [san, uci].includes(text));
    if (!known && moves.length === 0) throw new Error("it is not your turn");
    const move = known ?? (await resolve(text));
    if (board.state.fen !== fen) throw new Error("the position has changed");
    input.value = "";
    refresh();
    board.propose(move);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit().catch((problem) => refresh(explained(problem)));
  });
  input.addEventListener("input", () => refresh());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey) return;
    const shared = sharedStart(completions(board.state.offered, input.value.trim()));
    if (shared.length <= input.value.length) return;
    event.preventDefault();
    input.value = shared;
    refresh();
  });
  return form;
}

/**
 * The moves that begin with the text, in SAN or else in UCI. Letter case counts only where it tells moves apart.
 * @param {Move[]} moves
 * @param {string} text
 */
function completions(moves, text) {
  if (!text) return [];
  const [sans, lower] = [moves.map(({ san }) => san), text.toLowerCase()];
  const readings = [
    sans.filter((san) => san.startsWith(text)),
    sans.filter((san) => san.toLowerCase().startsWith(lower)),
    moves.map(({ uci }) => uci).filter((uci) => uci.startsWith(lower)),
  ];
  return readings.find((matches) => matches.length > 0)?.sort() ?? [];
}

/** @param {string[]} texts */
function sharedStart([first = "", ...others]) {
  const differsAt = [...first].findIndex((letter, index) => others.some((text) => text[index] !== letter));
  return differsAt < 0 ? first : first.slice(0, differsAt);
}
