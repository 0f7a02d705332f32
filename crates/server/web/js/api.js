// Requests to the server's JSON API.

/** @import { PlayedMove, Position, Ruleset } from "./types.js" */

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

/**
 * A POST if there is a body, and otherwise a GET.
 * @param {string} path Under /api.
 * @param {{body?: object, token?: string | null, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { body, token, signal } = {}) {
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  if (body) headers.set("content-type", "application/json");
  let response;
  let answer;
  try {
    response = await fetch(`/api${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      signal,
    });
    answer = await response.json();
  } catch (error) {
    throw signal?.aborted ? error : new ApiError("offline", "the server cannot be reached");
  }
  if (!response.ok) throw new ApiError(answer.code, answer.error);
  return answer;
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
