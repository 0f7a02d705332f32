// What holds of both the editor and the design page.

import { expect, test } from "./fixtures.js";
import { button, textbox } from "./workbench-helpers.js";

const ENDED = {
  "fifty-moves": ["base = 'hitpoint'", "4k3/8/8/8/8/8/8/R3K3 w - - 100 1"],
  stand: ["base = 'battle'\nrules.stand_moves = 2", "4k3/8/8/8/8/8/8/4K3 w - - 4 1"],
  "quiet-moves": ["base = 'battle'\nrules.quiet_moves = 2", "4k3/8/8/8/8/8/8/R3K3 w - - 4 1"],
  "no-moves": ["base = 'hitpoint'", "kN6/NN6/8/8/8/8/4K3/8 b - - 0 1"],
};

test("a start that is already over is never called playable", async ({ page, server }) => {
  for (const [reason, [ruleset, fen]] of Object.entries(ENDED)) {
    const { outcome } = (await server.api("/position", { ruleset, fen })).position;
    expect(outcome.reason).toBe(reason);
    for (const [path, ...actions] of [
      ["/editor", "Play from here"],
      ["/design", "Play this design", "Test this design"],
    ]) {
      await page.goto(`${path}?${new URLSearchParams({ ruleset, fen })}`);
      await expect(page.getByRole("status")).toContainText(`already over. ${outcome.text}`, {
        ignoreCase: true,
      });
      for (const action of actions) await expect(button(page, action)).toBeDisabled();
    }
  }
});

test("a shared link names the server's public address", async ({ page, server }) => {
  for (const [path, shared] of [
    ["/editor", "/editor"],
    ["/design", "/rules"],
  ]) {
    await page.goto(`${path}?variant=battle`);
    // As the server writes it under --public-url or --lan.
    await page.evaluate(() => {
      const tag = { name: "public-origin", content: "https://chess.example" };
      document.head.append(Object.assign(document.createElement("meta"), tag));
    });
    await button(page, "Share").click();
    await expect(textbox(page, "Link")).toHaveValue(
      `https://chess.example${server.href(shared)}?variant=battle`,
    );
  }
});
