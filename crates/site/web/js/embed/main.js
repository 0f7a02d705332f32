// The page that another site may frame: it shows what its address asks for, or says why it cannot.

// First, since other modules look in storage as they load.
import "./no-storage.js";
import { ApiError } from "../api.js";
import { el, part } from "../dom.js";
import { pageLink } from "../links.js";
import { setMuted } from "../sound.js";
import { button } from "../ui/buttons.js";
import { keepFocus } from "../ui/focus.js";
import { fetchedLater } from "../ui/later.js";
import { guardPresses } from "../ui/presses.js";
import { explained } from "../words.js";
import { askedIn } from "./address.js";
import { showGame } from "./game.js";
import { showPlay } from "./play.js";

const fetchPuzzle = fetchedLater(() => import("./puzzle.js"));

async function open() {
  const asked = askedIn(location.hash);
  if (asked.theme) document.documentElement.dataset.theme = asked.theme;
  part("embed").append(el("p", { class: "embed-loading soft" }, "Setting up the board…"));
  if (asked.show === "puzzle") return (await fetchPuzzle()).showPuzzle(asked);
  return asked.show === "game" ? showGame(asked) : showPlay(asked);
}

/** @param {unknown} error */
function refuse(error) {
  const mayPass = error instanceof ApiError && !["bad-request", "too-large"].includes(error.code);
  const problem = el(
    "section",
    { class: "embed-problem" },
    el("h1", {}, "This board cannot be shown"),
    el("p", { role: "alert" }, explained(error)),
    mayPass && button("Try again", () => location.reload(), { kind: "primary" }),
    el("a", { href: pageLink("/"), target: "_blank" }, "Open hpchess"),
  );
  part("embed").replaceChildren(problem);
}

guardPresses();
keepFocus();
// It is a guest on someone else's page.
setMuted(true);
addEventListener("hashchange", () => location.reload());
open().catch(refuse);
