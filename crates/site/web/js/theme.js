// Light or dark: the system's choice, until the button in the header overrides it.
{
  const KEY = "hpchess.theme";
  const root = document.documentElement;
  const remembering = (/** @type {() => void} */ useStorage) => {
    try {
      useStorage();
    } catch {
      // With storage turned off, the choice lasts for this page.
    }
  };

  remembering(() => {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  });
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
      root.dataset.theme = theme;
      remembering(() => localStorage.setItem(KEY, theme));
    });
  });
}
