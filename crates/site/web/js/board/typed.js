// A field for typing moves.

import { el } from "../dom.js";
import { CODE } from "../forms.js";
import { hasPass } from "../sides.js";
import { explained } from "../words.js";
import { isPass } from "./forecast.js";
import { moveName } from "./speech.js";

/** @import { Move } from "../types.js" */
/** @import { Board } from "./board.js" */

const MOST_SUGGESTIONS = 8;
let fields = 0;

/**
 * @param {Board} board
 * @param {{resolve: (text: string) => Promise<Move>, goLive?: () => void}} page `resolve` reads what is not exactly
 *   the name or UCI of a move on offer, and rejects with the reason if it is none. `goLive` is called when a move is
 *   typed and none is on offer, to bring the board to the position that takes one.
 */
export function typedMoves(board, { resolve, goLive }) {
  const { state, news } = board;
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

  /** The text that is being read, so that a second Enter does not play it twice. */
  let reading = "";

  /** @param {string} [problem] */
  function refresh(problem = "") {
    const matches = problem ? [] : completions(state.offered, input.value.trim());
    const more = matches.length > MOST_SUGGESTIONS ? ["…"] : [];
    suggestions.textContent = [...matches.slice(0, MOST_SUGGESTIONS), ...more].join("  ");
    error.textContent = problem;
    input.setAttribute("aria-invalid", String(problem !== ""));
    if (problem) error.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} text
   * @returns {Promise<Move>}
   */
  async function read(text) {
    if (state.offered.length === 0) goLive?.();
    if (state.awaited) {
      await new Promise((wake) => news.addEventListener("change", wake, { once: true }));
      return read(text);
    }
    const { fen, offered } = state;
    const refusal = () => new Error(state.idle || "it is not your turn");
    if (offered.length === 0) throw refusal();
    const isAskedPass = /^pass$/i.test(text);
    const known = offered.find((move) => (isAskedPass ? isPass(move) : [move.san, move.uci].includes(text)));
    if (known) return known;
    if (isAskedPass)
      throw new Error(hasPass(state.ruleset) ? "you cannot pass here" : "this game has no pass");
    const [answer] = await Promise.allSettled([resolve(text)]);
    if (state.fen !== fen) return read(text);
    if (answer.status === "rejected") throw answer.reason;
    const move = state.offered.find(({ uci }) => uci === answer.value.uci);
    if (move) return move;
    throw refusal();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || text === reading) return;
    reading = text;
    try {
      const move = await read(text);
      if (input.value.trim() === text) input.value = "";
      refresh();
      board.propose(move);
    } catch (problem) {
      refresh(explained(problem));
    }
    reading = "";
  });
  news.addEventListener("change", () => refresh());
  input.addEventListener("input", () => refresh());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey) return;
    const shared = sharedStart(completions(state.offered, input.value.trim()));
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
  const [sans, lower] = [[...new Set(moves.map(moveName))], text.toLowerCase()];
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
