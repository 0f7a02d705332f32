// The page's dialogs, which are fetched only once the board is in use.

export { openNewGame } from "../new-game/dialog.js";
export { openRules } from "../ui/rules-card.js";
export { openExport } from "./export.js";
export { openKeyList } from "./key-list.js";
export { openImport, openNew } from "./opening.js";
export { openSaved } from "./saved.js";
