// A link to one of the site's pages, pasted where a ruleset or a position was asked for.

/** With or without its scheme. No TOML, FEN or PGN begins like this. */
const LINK = /^[<"']?(?:https?:\/\/|[\w.:[\]-]*\/(?:\S*\/)?[a-z]+\/?[?#])/i;

/**
 * @param {string} text Mail may have wrapped it over lines, or put it in brackets.
 * @returns {URLSearchParams | null} The keys in the link's query and fragment, or null if the text is no link.
 */
export function pastedQuery(text) {
  if (!LINK.test(text.trim())) return null;
  const [, keys = ""] = text.replace(/\s/g, "").match(/[?#]([^>"']*)/) ?? [];
  return new URLSearchParams(keys.replace("#", "&"));
}
