// The tests that fit in the ten minutes of .ci/run: those of what a user could lose.

import "./keeping.js";
import "./listing.js";
import "./migrating.js";
import "./recording.js";
import "./studying.js";
import "./handling.js";
import "./exploring.js";
