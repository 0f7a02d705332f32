// A link to a file of the API.

/** @import { Attributes, Child } from "../dom.js" */
import { requestFile } from "../api.js";
import { el } from "../dom.js";
import { download } from "../download.js";
import { isStatic } from "../links.js";
import { explained } from "../words.js";
import { openDialog } from "./buttons.js";

/**
 * On the static site the file has no address until it is asked for.
 * @param {string} path Under /api.
 * @param {Attributes} attributes Without a name to `download` it as, it opens in a new tab.
 * @param {Child[]} children
 */
export function fileLink(path, attributes, ...children) {
  const target = !attributes.download && "_blank";
  const link = el("a", { ...attributes, target, href: isStatic ? "#" : `/api${path}` }, ...children);
  if (!isStatic) return link;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    requestFile(path).then(
      (file) => (target ? open(URL.createObjectURL(file)) : download(file, link.download)),
      (error) => openDialog("This file cannot be opened", el("p", {}, explained(error))),
    );
  });
  return link;
}
