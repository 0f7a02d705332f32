// What holds on every page.

import { tellOfRematches } from "./game/rematch-watch.js";
import { keepFocus } from "./ui/focus.js";
import { guardPresses } from "./ui/presses.js";

guardPresses();
keepFocus();
tellOfRematches();
