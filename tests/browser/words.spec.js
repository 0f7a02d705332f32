import { expect, test } from "@playwright/test";
import { explained, timeControlName } from "../../crates/site/web/js/words.js";

test("a refusal reads as a sentence, and keys and moves keep their case", () => {
  const told = {
    "the server cannot be reached": "The server cannot be reached.",
    "fen: there is no king": "FEN: There is no king.",
    "moves[1]: e5 is blocked": "Half-move 2: e5 is blocked.",
    "ruleset: line 2: hp is too high": "Ruleset: Line 2: hp is too high.",
    "stand_moves must be a number": "stand_moves must be a number.",
  };
  expect(Object.keys(told).map((message) => explained(new Error(message)))).toEqual(Object.values(told));
});

test("a clock is named in minutes", () => {
  const names = [5_430_000, 180_000, 75_000, 15_000, 61_500].map((initial_ms) =>
    timeControlName({ initial_ms, increment_ms: 30_000 }),
  );
  expect(names).toEqual(["90.5+30", "3+30", "1.25+30", "15s+30", "1m1.5s+30"]);
});
