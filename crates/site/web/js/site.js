// What holds on every page.

import { tellOfRematches } from "./game/rematch-watch.js";
import { isStatic } from "./links.js";
import { keepFocus } from "./ui/focus.js";
import { guardPresses } from "./ui/presses.js";

guardPresses();
keepFocus();
if (isStatic) import("./local/app.js");
else tellOfRematches();
