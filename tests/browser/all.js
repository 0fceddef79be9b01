// One process for all the tests, so that they share one browser.

import "./playing.js";
import "./learning.js";
import "./encodings.js";
import "./core.js";
import "./openings.js";
import "./walk.js";
import "./quality.js";
import "./report.js";
import "./site.js";
