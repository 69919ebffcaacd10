// Runs before the stage is painted, which holds the default scene whatever the address says.
import { given, isYes } from "./given.js";

const { present, embed, ...others } = given;
const { classList } = document.documentElement;
classList.add("starting");
classList.toggle("present", isYes(present));
classList.toggle("embed", isYes(embed));
classList.toggle("other-settings", Object.keys(others).length > 0);
classList.toggle("from-disk", location.protocol === "file:");
