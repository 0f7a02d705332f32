// Random mixed rulesets, played through the board's own squares and buttons.

import { readFileSync } from "node:fs";
import { mountBoard } from "./board-helpers.js";
import { expect, test } from "./fixtures.js";

const { rulesets, games } = JSON.parse(readFileSync("crates/rules/tests/conformance/mechanics.json", "utf8"));
const STARTS = [
  ...new Map(
    games.filter(({ ruleset }) => /^random-/.test(ruleset)).map(({ ruleset, fen }) => [ruleset, fen]),
  ),
];
const PLIES = 4;

test.use({ reducedMotion: "reduce" });

test("every legal move can be reached, and every forecast comes true @thorough", async ({ page }) => {
  test.slow();
  const tally = {};
  for (const [seed, [name, fen]] of STARTS.entries()) {
    const setup = { ruleset: rulesets[name], fen };
    await mountBoard(page, setup, { orientation: seed % 2 ? "black" : "white" });
    const { faults, seen } = await page.evaluate(playThrough, { setup, seed, plies: PLIES });
    expect.soft(faults, name).toEqual([]);
    for (const what of seen) tally[what] = (tally[what] ?? 0) + 1;
  }
  console.log(`${STARTS.length} rulesets: ${JSON.stringify(tally)}`);
  const mechanics = [
    "Shoot",
    "Heal",
    "armour stops",
    "adds",
    "dying blow",
    "costs",
    "Check",
    "other target",
    "turn",
  ];
  expect(mechanics.filter((what) => !tally[what])).toEqual([]);
});

/** Runs in the page. It tries every move of the first position, and after that every move that has a target. */
async function playThrough({ setup, seed, plies }) {
  const modules = ["api.js", "board/fen.js"].map(siteModule);
  const [{ askRules }, { piecesOf }] = await Promise.all(modules);
  const { ruleset } = board.state;
  const [faults, seen] = [[], []];
  const find = (selector) => board.root.querySelector(selector);
  const cell = (square) => find(`[data-square="${square}"]`);
  let state = seed + 1;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  let given;
  board.options.onMove = (move) => {
    given = move;
  };

  /** Presses what a person would, and gives the forecast that they were shown. */
  function reach(move) {
    board.cancel();
    given = undefined;
    cell(move.from).click();
    const square = move.to === move.from ? (move.target ?? move.to) : move.to;
    const which = move.facing ? `[data-facing="${move.facing}"]` : `[data-on="${move.target ?? move.to}"]`;
    const mark = () => find(`.mark[data-kind="${move.kind}"]${which}`);
    let forecast = cell(square).ariaLabel;
    const deed = move.kind === "heal" ? /\. Heal / : /\. (Shoot|Hit|Take) /;
    if (move.target && move.to === move.from && !deed.test(forecast)) {
      seen.push("other target");
      find(".sight")?.click();
    } else if (!move.facing) cell(square).click();
    if (!mark()) find(".contrary")?.click();
    forecast = mark()?.ariaLabel ?? forecast;
    mark()?.click();
    find(`.promotion[data-role="${move.promotion}"]`)?.click();
    find(".last-warning .danger")?.click();
    if (given?.uci !== move.uci) faults.push(`${board.state.fen}: ${move.uci} gave ${given?.uci}`);
    return forecast;
  }

  /** Holds the words against the two positions, which the rules wrote without looking at effects. */
  function compare(move, forecast, before, after) {
    const [mover, target] = [before.get(move.from), before.get(move.target)];
    const amount = (verb) => Number(forecast.match(new RegExp(`\\b${verb} (\\d+)`, "i"))?.[1] ?? 0);
    const stands = (piece) => piece?.color === mover.color;
    const moved = [
      after.get(move.from),
      move.to === move.target && target.color === mover.color ? null : after.get(move.to),
    ].find(stands);
    const left = after.get(move.target) === moved ? undefined : after.get(move.target);
    const isPromoted = moved && moved.role !== mover.role;
    const expected = { "mover dies": !moved };
    const told = { "mover dies": /\. Your .* dies/.test(forecast) };
    if (ruleset.has_hit_points) {
      Object.assign(expected, { target: (left?.hp ?? 0) - target.hp, "target dies": !left });
      Object.assign(told, {
        target: amount("heals") - amount("deals"),
        "target dies": /\. The [^.]* dies/.test(forecast),
      });
      if (!isPromoted) expected.mover = mover.hp - (moved?.hp ?? 0);
      if (!isPromoted) told.mover = amount("takes") + amount("costs");
    }
    if (JSON.stringify(told) !== JSON.stringify(expected)) {
      faults.push(`${board.state.fen}: ${move.uci} was "${forecast}", but ${JSON.stringify(expected)}`);
    }
    seen.push(
      "compared",
      ...(forecast.match(/Shoot|Heal(?= [yt])|armour stops|adds|dying blow|costs|Check|en passant/g) ?? []),
    );
  }

  const listed = (pieces) =>
    [...pieces]
      .map(([square, it]) => `${square} ${it.color} ${it.role} ${it.hp}`)
      .sort()
      .join();
  let { position } = await askRules(setup);
  for (let ply = 0; ply < plies && position.moves.length > 0; ply++) {
    const { fen, moves } = position;
    const before = piecesOf(fen, ruleset);
    const isPass = (move) => move.effects.some((effect) => effect.pass);
    if (moves.some(isPass) !== Boolean(board.passMove)) faults.push(`${fen}: no pass is offered`);
    const forecasts = new Map();
    for (const move of moves.filter((move) => !isPass(move) && (ply === 0 || move.target))) {
      forecasts.set(move, reach(move));
      seen.push("reached", ...(move.facing ? ["turn"] : []));
    }
    const fights = moves.filter(({ target }) => target);
    const answers = await Promise.all(fights.map(({ uci }) => askRules({ ...setup, fen, moves: [uci] })));
    for (const [index, move] of fights.entries()) {
      compare(move, forecasts.get(move), before, piecesOf(answers[index].position.fen, ruleset));
    }

    // The figures that the animation leaves must be the position's, before the board puts them right.
    const move = pick(fights.length > 0 && ply % 3 < 2 ? fights : moves);
    const answer = await askRules({ ...setup, fen, moves: [move.uci] });
    position = answer.position;
    board.show({ fen, moves });
    const shown = board.show({ ...position, lastMove: answer.history[0] }, { animate: true });
    const { figures } = board;
    figures.set = (pieces) => {
      delete figures.set;
      const drawn = [...figures.element.querySelectorAll("[data-on]")].map(({ dataset: { on } }) => [
        on,
        figures.on(on).piece,
      ]);
      if (listed(drawn) !== listed(pieces)) faults.push(`${fen}: ${move.uci} was acted out wrongly`);
      seen.push("acted");
      figures.set(pieces);
    };
    await shown;
  }
  return { faults, seen };
}
