// The address of this page, and the secrets that a link brings in it.

/** @param {"seat" | "invite"} key */
export function secretInLink(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) || null;
}

/** @param {string} address */
export function showAddress(address) {
  history.replaceState(null, "", address);
}
