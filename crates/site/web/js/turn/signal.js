// Tells a player who is looking elsewhere that a game wants them: by the tab's icon, and by a notification if they asked.

import { assetUrl } from "../assets.js";
import { el, find, icon } from "../dom.js";
import { gameLink, isStatic } from "../links.js";
import { recall, remember } from "../storage.js";
import { button, openDialog } from "../ui/buttons.js";

/** Enough to cover the time that another tab takes to learn the same news. */
const REMEMBERED_NEWS = 50;
const BLOCKED = "This browser blocks the site's notifications. Allow them in its settings, and try again.";

/** @param {boolean} isWanted */
export function markIcon(isWanted) {
  const [link, href] = [
    find("link[rel=icon]", HTMLLinkElement),
    assetUrl(`logo${isWanted ? "-turn" : ""}.svg`),
  ];
  if (link.href !== new URL(href, link.href).href) link.href = href;
}

/**
 * Notifies once among all the site's tabs, and not at all if the one that learns it first is being looked at.
 * @param {{id: string, ply: number}} game
 * @param {string} title
 * @param {string} body
 */
export function notify({ id, ply }, title, body) {
  const [news, told] = [`${id} ${ply}`, recall("notified", /** @type {string[]} */ ([]))];
  if (!isOn() || told.includes(news)) return;
  remember("notified", [...told, news].slice(-REMEMBERED_NEWS));
  if (document.hasFocus()) return;
  const notification = new Notification(title, { body, tag: news, icon: assetUrl("logo.svg") });
  notification.addEventListener("click", () => {
    notification.close();
    focus();
    if (location.pathname !== gameLink(id)) location.assign(gameLink(id));
  });
}

/** There is none where a page cannot notify: on plain http, and on phones, which leave that to installed apps. */
export function notifyButton() {
  if (isStatic || !isSecureContext || !window.Notification || /Android/.test(navigator.userAgent))
    return null;
  const toggle = async () => {
    const isAsked = !isOn();
    const isAllowed = isAsked && (await Notification.requestPermission()) === "granted";
    remember("notify", isAllowed);
    draw();
    if (isAsked && !isAllowed) openDialog("Notifications are off", el("p", {}, BLOCKED));
  };
  const element = button("", toggle, { kind: "notify" });
  const draw = () => {
    element.ariaPressed = String(isOn());
    element.replaceChildren(icon(isOn() ? "check" : "bell"), "Notify me of my turn");
  };
  draw();
  addEventListener("storage", draw);
  return element;
}

function isOn() {
  return recall("notify", false) && window.Notification?.permission === "granted";
}
