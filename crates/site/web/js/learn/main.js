import { Classroom } from "./classroom.js";
import { showProgress } from "./progress.js";

const element = document.getElementById("classroom");
if (element) new Classroom(JSON.parse(element.dataset.json ?? ""));

// Also after the Back button, and when another tab finishes a lesson.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
showProgress();
