// One process for all the tests, so that they share one browser and one server.

import "./playing.js";
import "./learning.js";
import "./core.js";
import "./openings.js";
import "./quality.js";
import "./report.js";
import "./site.js";
