// Keeps the address true to the board, so that whoever is sent it sees the same position.

/** @import { Desk } from "./desk.js" */
import { linkTo, pageLink } from "../links.js";

/** Browsers refuse a burst of changes, as from a key held down. */
const SETTLE_MS = 250;

/** @param {Desk} desk */
export function keepAddress(desk) {
  let timer = 0;
  desk.on(["step"], () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(history.state, "", addressOf(desk)), SETTLE_MS);
  });
}

/** @param {Desk} desk */
function addressOf({ study, node, entry: { game } }) {
  if (!game || !study.isPlayed(node)) return linkTo("/analysis", { ruleset: study.ruleset, fen: node.fen });
  const query = new URLSearchParams({ game });
  if (node.children.length > 0) query.set("ply", String(node.ply));
  return pageLink(`/analysis?${query}`);
}
