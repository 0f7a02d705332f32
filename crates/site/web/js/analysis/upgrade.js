// Opens a tree that was stored before trees had a version.

/** @import { FlatGame } from "./types.js" */
import { ApiError } from "../api.js";
import { readPgn, writePgn } from "./sources.js";
import { Study } from "./study.js";
import { TreeNode } from "./tree.js";

/** @param {FlatGame} game */
export async function upgraded(game) {
  const study = new Study(game);
  if (game.nodes.some(({ comments }) => comments?.length)) {
    // A tree that the server refuses still opens, with its remarks among its comments.
    await findRemarks(study).catch((error) => {
      if (error instanceof ApiError && error.code === "offline") throw error;
    });
  }
  branchOffExplored(study);
  return new Study(study.flatten());
}

/** @param {Study} study Its review's remarks are among its comments, and only the server can tell them apart. */
async function findRemarks(study) {
  const body = study.forExport();
  const file = await writePgn({ ...body, nodes: body.nodes.map((node) => ({ ...node, preface: [] })) });
  const twins = new Study(await readPgn({ pgn: await file.text() })).root.descendants;
  for (const [index, node] of study.root.descendants.entries()) {
    const { fen, remark, verdict, comments } = twins[index];
    if (fen !== node.fen) return;
    node.verdict ??= verdict;
    if (!remark) continue;
    node.remark = remark;
    // The node's own comments have the line breaks that PGN drops.
    const at = node.comments.lastIndexOf(remark.comment);
    node.comments = at < 0 ? comments : node.comments.toSpliced(at, 1);
  }
}

/** @param {Study} study Moves that were explored from the end of its game may have joined that game. */
function branchOffExplored(study) {
  const nodes = study.root.descendants;
  const end = nodes.find((node) => study.endsAt(node));
  if (!end?.parent || !end.move || end.children.length === 0) return;
  const id = nodes.reduce((most, node) => Math.max(most, node.id), 0) + 1;
  const twin = new TreeNode(id, end.fen, { parent: end.parent, move: end.move });
  twin.children = end.children.splice(0);
  for (const child of twin.children) child.parent = twin;
  end.parent.children.push(twin);
}
