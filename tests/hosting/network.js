// Two computers on one cable. The tests and their browser are on one, and the other is the host.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

export const DOMAIN = "chess.example.org";
export const HOST = "192.168.1.20";
/** The addresses of the tests' computer. The browser uses the first. */
export const VISITORS = ["192.168.1.50", "192.168.1.51", "192.168.1.52"];

const output = ([program, ...args], input) =>
  execFileSync(program, args, { input, encoding: "utf8", timeout: 60_000 });

/** Without IPv6, whose addresses come up late and make a browser drop its requests. */
const raise = (link, addresses) => [
  ...addresses.map((address) => `address add ${address}/24 dev ${link}`),
  `link set ${link} addrgenmode none`,
  `link set ${link} up`,
];

export class Network {
  static async make() {
    if (output(["ip", "route", "show", "default"]))
      throw new Error("start these tests with tests/hosting/run");
    // The host's namespace lasts until this process's input ends.
    const keeper = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"]);
    await once(keeper.stdout, "data");
    const network = new Network(keeper);
    const here = [`link add cable type veth peer name eth0 netns ${keeper.pid}`, ...raise("cable", VISITORS)];
    output(["ip", "-batch", "-"], ["link set lo up", ...here].join("\n"));
    // A containers' bridge, which --lan must not take for the local network.
    const bridge = ["link add docker0 type veth peer name inner", ...raise("inner", [])];
    const there = [...bridge, ...raise("docker0", ["172.17.0.1"]), ...raise("eth0", [HOST])];
    output(network.onHost(["ip", "-batch", "-"]), ["link set lo up", ...there].join("\n"));
    return network;
  }

  constructor(keeper) {
    this.keeper = keeper;
  }

  onHost(command) {
    return ["nsenter", `--net=/proc/${this.keeper.pid}/ns/net`, ...command];
  }

  run(command) {
    return output(this.onHost(command));
  }

  /** The host's TCP sockets in that state that pass a filter of `ss`, each as its local address. */
  sockets(state, filter) {
    const lines = this.run(["ss", "-Hnt", "state", state, filter]).split("\n");
    return lines.filter(Boolean).map((line) => line.trim().split(/\s+/)[2]);
  }

  remove() {
    output(["ip", "link", "delete", "cable"]);
    this.keeper.stdin.end();
  }
}
