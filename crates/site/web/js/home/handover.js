// One private link that puts all of this browser's seats on another device.

/** @import { Seat } from "../storage.js" */
import { ApiError, request } from "../api.js";
import { el } from "../dom.js";
import { allSeats, keepSeat, recallSeat } from "../storage.js";
import { openDialog } from "../ui/buttons.js";
import { copyField, qrCode, reachNotice } from "../ui/link.js";
import { counted, explained } from "../words.js";

export async function openHandover() {
  const seats = allSeats().map(({ id, token, colors }) => ({ id, token, colors }));
  const { link, reach, days } = await request("/handover", { body: { seats } });
  const label = "Private link to all your games";
  const advice = `Open this link on the other device, or scan the code. It adds your ${counted(seats.length, "game")} there, and this browser keeps them too. It works for ${days} days.`;
  const content = el(
    "div",
    { class: "stack" },
    el("p", { class: "soft" }, advice),
    qrCode(link, label),
    copyField(link.url, label),
    el("p", { class: "notice" }, "Keep it to yourself: whoever has it can play as you."),
    reachNotice({ reach }),
  );
  openDialog("Move to another device", content, "handover");
}

/**
 * @param {string} key From the link.
 * @param {HTMLElement} notice
 */
export async function takeSeats(key, notice) {
  // The key must not stay in the address bar, unless a reload could still succeed.
  const hideKey = () => history.replaceState(null, "", location.pathname);
  try {
    /** @type {{seats: Seat[]}} */
    const { seats } = await request("/handover", { token: key.replace(/[^\da-f]/gi, "").toLowerCase() });
    const fresh = seats.filter(({ id }) => !recallSeat(id));
    for (const { id, token, colors } of fresh) keepSeat(id, token, colors);
    if (fresh.some(({ id }) => !recallSeat(id))) {
      throw new Error("this browser's storage is full or turned off, so it cannot keep your games");
    }
    hideKey();
    const rivals = seats.filter(({ id, token }) => recallSeat(id)?.token !== token).length;
    notice.textContent = [
      fresh.length > 0
        ? `Added ${counted(fresh.length, "game")} to this browser.`
        : "This link has no game that is new here.",
      rivals > 0 ? `In ${counted(rivals, "game")} it holds the other seat, and keeps that one.` : "",
    ].join(" ");
    notice.classList.remove("error");
  } catch (error) {
    if (error instanceof ApiError && error.code === "not-found") hideKey();
    notice.textContent = explained(error);
    notice.classList.add("error");
  }
}
