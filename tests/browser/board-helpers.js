// Plays a move on a board as a person would. `move` is a Move from the server's JSON.

import { expect } from "./fixtures.js";

/** It has the site's styles and no board, with a server or without. */
const BARE_PAGE = "/game/none";

/** @param scope A page, or a locator that holds one playable board. */
export function boardIn(scope) {
  return scope.locator(".hp-board:not(.still)");
}

export function squareOf(scope, square) {
  return boardIn(scope).locator(`[data-square="${square}"]`);
}

export function pieceOn(scope, square) {
  return boardIn(scope).locator(`.piece[data-on="${square}"]`);
}

/** The button that finishes a move: its turn arrow, or its mark beside the new square. */
export function markOf(scope, { kind, to, target, facing }) {
  const which = facing ? `[data-facing="${facing}"]` : `[data-on="${target ?? to}"]`;
  return boardIn(scope).locator(`.mark[data-kind="${kind}"]${which}`);
}

export async function centreOf(locator) {
  return locator.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

/** Each way of playing presses squares and buttons in its own way. */
export const HANDS = {
  mouse: {
    square: async (page, square) => page.mouse.click(...(await centreOf(squareOf(page, square)))),
    button: (_page, button) => button.click(),
  },
  touch: {
    square: async (page, square) => page.touchscreen.tap(...(await centreOf(squareOf(page, square)))),
    button: (_page, button) => button.tap(),
  },
  keyboard: {
    async square(page, square) {
      await walkTo(page, square);
      await page.keyboard.press("Enter");
    },
    async button(page, button) {
      // A healer can have a plain step, four marks, and the switch to their contraries.
      const isAbove = await button.evaluate(
        (it) => it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING,
      );
      for (let tabs = 0; tabs < 6 && !(await button.evaluate((it) => it.matches(":focus"))); tabs++) {
        await page.keyboard.press(isAbove ? "Shift+Tab" : "Tab");
      }
      await expect(button).toBeFocused();
      await page.keyboard.press("Enter");
    },
  },
};

/** Presses a spot, whatever is there. A tap needs a context with `hasTouch`. */
export const SPOT_PRESSES = {
  click: (page, spot) => page.mouse.click(...spot),
  tap: (page, spot) => page.touchscreen.tap(...spot),
};

/** Waits out animations, by which a control that has just arrived also refuses presses. */
const atRest = (page) =>
  page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));

/** Makes two presses a double one, however slow the machine. `page.clock.resume()` undoes it. */
export async function stopTime(page) {
  await atRest(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

/** With time stopped, lets enough of it pass that the next press is a new one. */
export async function settle(page) {
  await page.clock.runFor(500);
  await atRest(page);
}

/** Brings the keyboard's cursor to a square by the arrow keys. */
export async function walkTo(page, square) {
  const cursor = boardIn(page).locator('[data-square][tabindex="0"]');
  await cursor.focus();
  const start = await cursor.getAttribute("data-square");
  const sense = (await boardIn(page).getAttribute("data-orientation")) === "white" ? 1 : -1;
  const ways = [
    ["ArrowRight", "ArrowLeft"],
    ["ArrowUp", "ArrowDown"],
  ];
  for (const [axis, [more, less]] of ways.entries()) {
    const distance = sense * (square.charCodeAt(axis) - start.charCodeAt(axis));
    for (let step = 0; step < Math.abs(distance); step++)
      await page.keyboard.press(distance > 0 ? more : less);
  }
}

export async function drag(page, from, to, options) {
  await page.mouse.move(...(await centreOf(squareOf(page, from))));
  await page.mouse.down(options);
  await page.mouse.move(...(await centreOf(squareOf(page, to))), { steps: 3 });
  await page.mouse.up(options);
}

/**
 * Plays any move but a pass, which is a button of the page. It waits until the piece may move, and leaves the
 * question about killing one's own king unanswered. With `isAside`, the move is among a piece's other targets.
 * @param {"mouse" | "drag" | "touch" | "keyboard"} [by] Touch needs a context with `hasTouch`.
 */
export async function playMove(page, move, by = "mouse") {
  const hand = HANDS[by === "drag" ? "mouse" : by];
  await expect(squareOf(page, move.from)).toHaveClass(/movable/);
  const square = move.to === move.from ? move.target : move.to;
  if (move.isAside) {
    await hand.square(page, move.from);
    await hand.button(page, boardIn(page).getByRole("button", { name: "Other targets" }));
  } else if (by === "drag" && !move.facing) await drag(page, move.from, square);
  else {
    await hand.square(page, move.from);
    if (!move.facing) await hand.square(page, square);
  }
  const mark = markOf(page, move);
  const contrary = boardIn(page).locator(".contrary");
  if ((await contrary.count()) > 0 && (await mark.count()) === 0) await hand.button(page, contrary);
  if (move.facing && by === "touch") await hand.button(page, mark);
  if (move.facing || (await mark.count()) > 0) await hand.button(page, mark);
  if (move.promotion) {
    await hand.button(page, boardIn(page).locator(`.promotion[data-role="${move.promotion}"]`));
  }
}

export const playByMouse = (page, move) => playMove(page, move, "mouse");
export const playByTouch = (page, move) => playMove(page, move, "touch");
export const playByKeyboard = (page, move) => playMove(page, move, "keyboard");

/**
 * Puts a board alone on a page, with both sides to play. In the page, `board` is the board, `played` lists the
 * moves that it gave, and `advance(uci)` plays a move from outside.
 * @returns The legal moves.
 */
export async function mountBoard(page, setup, { orientation = "white", waiting = false } = {}) {
  if (!page.url().endsWith("none")) {
    await page.goto(BARE_PAGE);
    await page.getByRole("heading", { name: "There is no such game" }).waitFor();
    const url = await page.evaluate(async () => (await siteModule("assets.js")).assetUrl("css/board.css"));
    await page.addStyleTag({ url });
  }
  return page.evaluate(mount, { setup, orientation, waiting });
}

async function mount({ setup, orientation, waiting }) {
  const modules = ["board/board.js", "board/typed.js", "api.js"].map(siteModule);
  const [{ Board }, { typedMoves }, { askRules }] = await Promise.all(modules);
  const { ruleset, position } = await askRules(setup);
  const moves = [];
  const frame = document.createElement("div");
  frame.style.width = "min(100vw, 600px)";
  window.played = [];
  window.premoved = [];
  window.advance = async (uci) => {
    moves.push(uci);
    const { position, history } = await askRules({ ...setup, moves });
    window.shown = board.show({ ...position, lastMove: history[0] }, { animate: true });
  };
  const board = new Board(frame, {
    ruleset,
    orientation,
    onMove: ({ uci }) => window.played.push(uci) && window.advance(uci),
    onPremove: (move) => window.premoved.push(move?.uci ?? null),
  });
  window.board = board;
  const resolve = async (text) => (await askRules({ ...setup, moves: [...moves, text] })).history[0];
  document.querySelector("main").replaceChildren(frame, typedMoves(board, { resolve }));
  const offered = waiting ? (await askRules({ ...setup, swap_turn: true })).position.moves : position.moves;
  board.show(waiting ? { fen: position.fen, premoves: offered } : position);
  return offered;
}
