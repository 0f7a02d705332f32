/**
 * The address of a file in `web`, under this page's version, where the browser may keep it for good.
 * @param {string} path Such as "icons.svg".
 */
export function assetUrl(path) {
  return new URL(`../${path}`, import.meta.url).href;
}
