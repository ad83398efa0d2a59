const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
throw new Error(`print the answer for ${tokens}`);
