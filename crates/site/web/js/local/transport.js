// The static site's side of `api.js`: the server's routes, answered in this browser.

import { ApiError } from "../api.js";
import { create, list, pgnOf, stored, visit } from "./games.js";
import { keepingFiles, testFile } from "./tests.js";
import { run } from "./workers.js";

/** As the server's largest, for a PGN or a puzzle file. */
const MOST_BYTES = 4 * 1024 * 1024;
/** What a game needs before its first move is in a module apart, which is small. */
const TO_PLAY = ["/position", "/rulesets"];

/**
 * @param {string} path Under /api.
 * @param {object | undefined} body
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Response>}
 */
export async function send(path, body, signal) {
  if (JSON.stringify(body ?? null).length > MOST_BYTES) {
    throw new ApiError("too-large", `this request may be at most ${MOST_BYTES >> 20} MB`);
  }
  const [, route, id, part] = path.split("/");
  switch (route) {
    case "games":
      return id
        ? ofGame(decodeURIComponent(id), part, body, signal)
        : Response.json(await (body ? create(body) : list()));
    case "balance":
    case "sweep":
      return id ? testFile(id, part) : keepingFiles(await run("lab", path, body, signal));
    case "reply":
      return run("engine", path, { seed: crypto.getRandomValues(new Uint32Array(1))[0], ...body }, signal);
    case "analysis":
    case "review":
    case "defence":
      return run("engine", path, body, signal);
    default:
      return run(
        route.startsWith("diagram.") ? "pictures" : TO_PLAY.includes(path) ? "site" : "study",
        path,
        body,
        signal,
      );
  }
}

/**
 * @param {string} id
 * @param {string | undefined} part
 * @param {object | undefined} body
 * @param {AbortSignal | undefined} signal
 */
async function ofGame(id, part, body, signal) {
  if (part === "pgn") return pgnOf(id);
  if (part === "hint") return run("engine", "/table/hint", await stored(id), signal);
  const { view, refusal } = await visit(id, { command: body && { type: "move", ...body } });
  if (refusal) throw new ApiError(refusal.code, refusal.error);
  return Response.json(view);
}
