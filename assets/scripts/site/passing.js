// For a page with no stage, through which a visitor passes with their files.
import { mindShelf } from "./shelf.js";

mindShelf();
