// Requests to the JSON API, which the server answers or, on the static site, the workers.

/** @import { Key, PlayedMove, Position, Ruleset, Warning } from "./types.js" */
import { isStatic } from "./links.js";

/** A refusal from the server, or `offline` if there was no answer. Its message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** What a proxy's own refusals mean, since they are not JSON. Any other says that the server is out of its reach. */
const PROXY_REFUSALS = new Map([
  [401, { code: "forbidden", error: "this site needs you to sign in again: reload the page" }],
  [403, { code: "forbidden", error: "the proxy in front of the server refused this" }],
  [413, { code: "too-large", error: "this is too large for the proxy in front of the server" }],
  [429, { code: "rate-limited", error: "too many requests: wait a moment" }],
]);

/** @typedef {{body?: object, token?: string | null, signal?: AbortSignal}} Options */

/**
 * A POST if there is a body, and otherwise a GET.
 * @param {string} path Under /api.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(path, options = {}) {
  return heard((await send(path, options)).json(), options.signal);
}

/**
 * As `request`, for an answer that is not JSON.
 * @param {string} path
 * @param {Options & {onBytes?: (bytes: Uint8Array) => void}} [options] `onBytes` sees each part as it arrives.
 */
export async function requestFile(path, options = {}) {
  const response = await send(path, options);
  const watcher = new TransformStream({
    transform(bytes, stream) {
      options.onBytes?.(bytes);
      stream.enqueue(bytes);
    },
  });
  return heard(new Response(response.body?.pipeThrough(watcher), response).blob(), options.signal);
}

/**
 * As `request`, for an answer that comes a line at a time. Aborting the signal stops the server's work.
 * @param {string} path
 * @param {Options} options
 * @returns {AsyncGenerator<any>}
 */
export async function* requestLines(path, options) {
  const reader = (await send(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await heard(reader.read(), options.signal);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const item of lines.map((line) => JSON.parse(line))) {
      options.signal?.throwIfAborted();
      if (item.error) throw new ApiError(item.code, item.error);
      yield item;
    }
  }
}

/** @returns {Promise<Ruleset[]>} The two games, chess, and then the presets. */
export async function offeredRulesets() {
  return (await request("/rulesets")).rulesets;
}

/** @returns {Promise<Key[]>} All that a ruleset can set. */
export async function rulesetKeys() {
  return (await request("/rulesets/keys")).keys;
}

/**
 * Reads a ruleset's TOML, and gives it back as a commented file too.
 * @param {{text: string, file_name?: string}} upload The file's name names a ruleset that has none.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ruleset: Ruleset, file: string, warnings: Warning[]}>}
 */
export function readRuleset(upload, signal) {
  return request("/rulesets/read", { body: upload, signal });
}

/**
 * Asks the rules about a position.
 * @param {{ruleset?: string, variant?: string, fen?: string, moves?: string[], history_from?: number, swap_turn?: boolean}} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ruleset: Ruleset, position: Position, history: PlayedMove[]}>}
 */
export function askRules(question, signal) {
  return request("/position", { body: question, signal });
}

/**
 * @param {string} path
 * @param {Options} options
 */
async function send(path, { body, token, signal }) {
  if (isStatic) return (await import("./local/transport.js")).send(path, body, signal);
  // Authorization is left to a proxy that asks for a password.
  const headers = new Headers({ "seat-token": token ?? "" });
  if (body) headers.set("content-type", "application/json");
  const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const response = await heard(fetch(`/api${path}`, init), signal);
  if (response.ok) return response;
  const refusal = await heard(response.json(), signal).catch((error) => {
    const fromProxy = PROXY_REFUSALS.get(response.status);
    if (fromProxy && !signal?.aborted) return fromProxy;
    throw error;
  });
  throw new ApiError(refusal.code, refusal.error);
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {AbortSignal | undefined} signal
 */
function heard(answer, signal) {
  return answer.catch((error) => {
    throw signal?.aborted || isStatic ? error : new ApiError("offline", "the server cannot be reached");
  });
}
