const [n, m, x, y] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const memo = new Map();

function ways(i, j) {
  if (i < 0 || j < 0) return 0;
  if ([0, 5].includes((i - x) ** 2 + (j - y) ** 2)) return 0;
  if (i === 0 && j === 0) return 1;
  const key = `${i},${j}`;
  if (!memo.has(key)) memo.set(key, ways(i - 1, j) + ways(i, j - 1));
  return memo.get(key);
}

console.log(String(ways(n, m)));
