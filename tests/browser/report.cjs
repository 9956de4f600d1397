// What a reader sees of the report, in headless Chromium. The suites run in one process, to share one demo.
require("./tourism.cjs");
require("./bulletin.cjs");
require("./subjects.cjs");
require("./handling.cjs");
require("./downloads.cjs");
require("./states.cjs");
require("./troubled.cjs");
