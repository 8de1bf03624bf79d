const [h, w] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const rows = [];
for (let i = 0; i < h; i++) {
  rows.push("2025".repeat(27).slice(i % 4, (i % 4) + w));
}
console.log(rows.join("\n"));
