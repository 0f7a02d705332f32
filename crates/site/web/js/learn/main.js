import { isStatic } from "../links.js";
import { Classroom } from "./classroom.js";
import { showProgress } from "./progress.js";

if (isStatic) await (await import("../local/page.js")).writePage("learn");

const element = document.getElementById("classroom");
if (element) new Classroom(JSON.parse(element.dataset.json ?? ""));

// Also after the Back button, and when another tab finishes a lesson.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
showProgress();
