// The tests of what a user could lose. .ci/run repeats them in Firefox, on the static site.

import "./keeping.js";
import "./listing.js";
import "./migrating.js";
import "./recording.js";
import "./studying.js";
import "./handling.js";
import "./exploring.js";
