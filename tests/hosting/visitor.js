// A program that uses the site from across the network. Like a browser, it keeps up to six connections.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { HOST } from "./network.js";

const [TEXT, PING, PONG] = [0x81, 0x89, 0x8a];
/** A short WebSocket frame, with a mask of zeros. */
const frame = (kind, bytes) => Buffer.from([kind, 0x80 | bytes.length, 0, 0, 0, 0, ...bytes]);

export class Visitor {
  #client;
  #agent;

  /** The options are those of `https.request`, and go with each request. */
  constructor(url, options = {}) {
    Object.assign(this, { url, options });
    this.#client = url.startsWith("https:") ? https : http;
    this.#agent = new this.#client.Agent({ keepAlive: true, maxSockets: 6 });
  }

  /** Another visitor, with connections of its own. */
  with(options) {
    return new Visitor(this.url, { ...this.options, ...options });
  }

  /** A request that is yet to be ended. */
  begin(method, path, headers) {
    const { host, port } = new URL(this.url);
    const route = { host: HOST, port, method, path, agent: this.#agent };
    return this.#client.request({ ...route, ...this.options, headers: { host, ...headers } });
  }

  /** An answer whose body is yet to be read. */
  async open(path, body, headers) {
    const request = this.begin(body ? "POST" : "GET", path, headers);
    const [response] = await once(request.end(body && JSON.stringify(body)), "response");
    return response;
  }

  async ask(path, body, headers) {
    const response = await this.open(path, body, headers);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  async api(path, body, token) {
    const answer = await this.ask(`/api${path}`, body, token && { authorization: `Bearer ${token}` });
    if (answer.status >= 300) throw new Error(`${path}: ${answer.status} ${answer.body}`);
    return JSON.parse(answer.body);
  }

  /** A game's WebSocket that has not said hello, as a stream of bytes. */
  connect(id) {
    const request = this.begin("GET", `/api/games/${id}/socket`, {
      connection: "upgrade",
      upgrade: "websocket",
      "sec-websocket-version": 13,
      "sec-websocket-key": randomBytes(16).toString("base64"),
    });
    return new Promise((resolve, reject) => {
      request.on("upgrade", (_, socket) => resolve(socket.on("error", () => socket.destroy())));
      request.on("response", (response) => reject(new Error(`status ${response.resume().statusCode}`)));
      request.on("error", reject).end();
    });
  }

  /** The same, once it has been sent the game. It answers pings. */
  async watch(id) {
    const socket = await this.connect(id);
    const hello = Buffer.from('{"type": "hello"}');
    socket.write(frame(TEXT, hello));
    const [answer] = await once(socket, "data");
    // A long message comes in fragments, of which only the last has the top bit.
    if ((answer[0] | 0x80) !== TEXT) throw new Error(`the socket was refused: ${answer}`);
    return socket.on("data", ([kind]) => kind === PING && socket.write(frame(PONG, [])));
  }
}
