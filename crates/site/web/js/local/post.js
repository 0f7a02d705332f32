// Play by link. A link's fragment holds the whole game, and the friend's browser carries it on.

/** @import { Kept } from "./store.js" */
import { ApiError } from "../api.js";
import { el, find } from "../dom.js";
import { toast } from "../game/toasts.js";
import { gameLink, publicLink } from "../links.js";
import { recall } from "../storage.js";
import { copyField } from "../ui/link.js";
import { arrive } from "../ui/presses.js";
import { explained } from "../words.js";
import { CHANGES, keep, moment, visit } from "./games.js";
import { askToPersist, load } from "./store.js";
import { ask } from "./workers.js";

/** Ten times the longest game. */
const MOST_BYTES = 1 << 20;

/** @param {Kept} kept */
async function pack(kept) {
  const packed = new Blob([JSON.stringify(kept)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text Mail may have wrapped it, or run it into a full stop.
 * @returns {Promise<Kept>}
 */
async function unpack(text) {
  const base64 = text
    .replace(/[^\w-]/g, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream({
    transform(bytes, stream) {
      size += bytes.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(bytes);
    },
  });
  return new Response(
    packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

/**
 * Takes what is new in a link into this browser's copy of its game.
 * @param {string} text
 * @returns {Promise<string>} The game's id.
 */
export async function receive(text) {
  const sent = await unpack(text).catch(() => null);
  if (typeof sent?.id !== "string") {
    throw new ApiError("bad-request", "this link is cut short or damaged: ask your friend to send it again");
  }
  const [kept, { name }] = [await load(sent.id), recall("new-game", { name: "" })];
  try {
    const later = await ask("site", "/table/receive", { sent, kept, name, moment: moment() });
    if (later) await keep(later);
    else if (kept && kept.moves.length > sent.moves.length)
      toast("That link is an older one. This is the game as it stands.");
    askToPersist();
  } catch (error) {
    if (!kept) throw error;
    toast(explained(error));
  }
  return sent.id;
}

/**
 * Shows the link to send whenever it is not our move, or we have made an offer.
 * @param {string} id
 */
export function offerLinks(id) {
  const box = el("section", { class: "post stack", "aria-label": "Play by link" });
  find(".prompt", HTMLElement).append(box);
  const show = async () => {
    const { kept, view } = await visit(id);
    const [side] = view.seats;
    const isToSend = view.reason || view.position.turn !== side || view.offer?.by === side;
    const link = publicLink(`${gameLink(id)}#moves=${await pack(kept)}`);
    const heading = view.reason
      ? "If your friend has not seen the end, send this link"
      : "Send this link to your friend";
    const trust = "It holds the whole game. No server checks it, so this trusts your friend not to cheat.";
    box.replaceChildren(
      ...(isToSend
        ? [
            el("h2", {}, heading),
            arrive(copyField(link, "Link for your friend")),
            el("p", { class: "soft" }, trust),
          ]
        : [el("p", { class: "soft" }, "Make your move, and you get a link to send to your friend.")]),
    );
  };
  let shown = show();
  new BroadcastChannel(CHANGES).onmessage = ({ data }) => {
    if (data === id) shown = shown.then(show);
  };
}
