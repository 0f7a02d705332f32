// The editors, which are fetched together.

export { boardEditor } from "./board-editor.js";
export { pieceEditor } from "./piece-editor.js";
