// A page's keyboard shortcuts.

/**
 * A key goes to a field, a dialog or the board first, and is a shortcut only if they have no use for it.
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`, with letters in lower case.
 */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog")) return;
    const action = actions[event.key?.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
