const data = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const [n, m, t, sx, sy, fx, fy] = data;
const blocked = Array.from({ length: n + 1 }, () => Array(m + 1).fill(false));
for (let i = 0; i < t; i++) blocked[data[7 + 2 * i]][data[8 + 2 * i]] = true;

function walk(x, y) {
  if (x < 1 || y < 1 || x > n || y > m || blocked[x][y]) return 0;
  if (x === fx && y === fy) return 1;
  blocked[x][y] = true;
  const ways = walk(x + 1, y) + walk(x - 1, y) + walk(x, y + 1) + walk(x, y - 1);
  blocked[x][y] = false;
  return ways;
}

console.log(String(walk(sx, sy)));
