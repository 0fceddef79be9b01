// One process for all the tests, so that they share one browser.

import "./messages.js";
import "./playing.js";
import "./arriving.js";
import "./languages.js";
import "./learning.js";
import "./puzzles.js";
import "./encodings.js";
import "./core.js";
import "./openings.js";
import "./walk.js";
import "./quality.js";
import "./report.js";
import "./site.js";
