// What must happen before the first paint. It keeps to ES2015, so that a browser too old for the rest can run it.
{
  const THEME = "hpchess.theme";
  const root = document.documentElement;
  const remembering = (/** @type {() => void} */ useStorage) => {
    try {
      useStorage();
    } catch (_) {
      // With storage turned off, the choice lasts for this page.
    }
  };
  const refuse = (/** @type {string} */ sentence) => {
    window.stop();
    document.body = document.createElement("body");
    Object.assign(document.body, { className: "problem", textContent: sentence });
  };

  // Of all that the site uses, this came last to each browser.
  const isRecent =
    CSS.supports("color", "light-dark(red, red)") && "popover" in root && "checkVisibility" in root;
  if (!isRecent)
    refuse("This browser is too old for hpchess. It needs Chrome or Edge 123, Firefox 125 or Safari 17.5.");
  // A server forbids this with a header, which the static site cannot send.
  else if (window !== top && !root.hasAttribute("data-embed")) {
    refuse("This page of hpchess cannot be shown inside another. Share has the code for one that can.");
  }

  // Light or dark: the system's choice, until the button in the header overrides it. An embed has no button.
  remembering(() => {
    if (!root.hasAttribute("data-embed")) root.dataset.theme = localStorage.getItem(THEME) || "";
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#theme"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    remembering(() => localStorage.setItem(THEME, theme));
  });
}
