// The programs on the host: hpchess, and the proxies as the manual configures them.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { binary, expect } from "../browser/fixtures.js";
import { DOMAIN, HOST } from "./network.js";
import { Visitor } from "./visitor.js";

const MANUAL = readFileSync(new URL("../../docs/hosts/hosting.md", import.meta.url), "utf8");
const recipes = (language) =>
  [...MANUAL.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

export class Host {
  #running = [];
  /** The environment of hpchess. */
  #environment = {};
  log = "";

  constructor(network, folder) {
    Object.assign(this, { network, folder });
  }

  /** Makes time pass so many times as fast for the server that is started next. */
  hurry(times) {
    const library = execFileSync("faketime", ["-m", "now", "printenv", "LD_PRELOAD"], { encoding: "utf8" });
    this.#environment = { LD_PRELOAD: library.trim(), FAKETIME: `+0 x${times}` };
  }

  /** Each way to host answers with a visitor to its site. */
  async lan() {
    await this.serve("--lan");
    return new Visitor(`http://${HOST}:8064`);
  }

  async nginx({ username, password } = {}) {
    const [main, site, signIn] = recipes("nginx").map((text) =>
      text.replace(/\/etc\/\S+\//g, `${this.folder}/`),
    );
    if (password) {
      this.#write(
        "hpchess.htpasswd",
        `${username}:{SHA}${createHash("sha1").update(password).digest("base64")}`,
      );
    }
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${use};`,
    );
    const server = password ? site.replace("location /", `${signIn} location /`) : site;
    const config = `daemon off; pid nginx.pid; ${main} http { access_log off; ${folders.join(" ")} ${server} }`;
    return this.#behind([
      "nginx",
      "-e",
      "stderr",
      "-p",
      this.folder,
      "-c",
      this.#write("nginx.conf", config),
    ]);
  }

  async caddy() {
    const site = recipes("caddyfile")[0].replace("{", "{\ntls fullchain.pem privkey.pem");
    return this.#behind(["caddy", "run", "--config", this.#write("Caddyfile", site)]);
  }

  serve(...flags) {
    const command = [resolve(binary), "serve", "--db", "games.db", "--engine-threads", "1", ...flags];
    const settings = Object.entries(this.#environment).map((setting) => setting.join("="));
    return this.#start(["env", ...settings, ...command], 8064);
  }

  async stop() {
    for (const child of this.#running.reverse()) if (child.kill()) await once(child, "exit");
  }

  async #behind(proxy) {
    const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem";
    const request = `req -x509 ${key} -out fullchain.pem -subj /CN=${DOMAIN} -addext subjectAltName=DNS:${DOMAIN}`;
    execFileSync("openssl", request.split(" "), { cwd: this.folder, stdio: "pipe" });
    await this.serve("--public-url", `https://${DOMAIN}`, "--proxy", "127.0.0.1");
    await this.#start(proxy, 443);
    return new Visitor(`https://${DOMAIN}`, { ca: readFileSync(join(this.folder, "fullchain.pem")) });
  }

  async #start(command, port) {
    const [program, ...args] = this.network.onHost(command);
    const env = { PATH: process.env.PATH, HOME: this.folder };
    const child = spawn(program, args, { cwd: this.folder, env });
    this.#running.push(child);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        this.log += text;
      });
    }
    const listeners = () => this.network.sockets("listening", `sport = :${port}`);
    await expect.poll(listeners, { timeout: 60_000 }).not.toEqual([]);
  }

  #write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return name;
  }
}
