// What holds on every page.

import { keepFocus } from "./ui/focus.js";
import { guardPresses } from "./ui/presses.js";

guardPresses();
keepFocus();
