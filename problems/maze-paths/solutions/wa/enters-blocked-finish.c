// Mistake: tests for the finish before it tests for an obstacle.
#include <stdio.h>

static int n, m, t, sx, sy, fx, fy, closed[7][7];

static int paths(int x, int y) {
    if (x == fx && y == fy) return 1;
    if (x < 1 || x > n || y < 1 || y > m || closed[x][y]) return 0;
    closed[x][y] = 1;
    int total = paths(x - 1, y) + paths(x + 1, y) + paths(x, y - 1) + paths(x, y + 1);
    closed[x][y] = 0;
    return total;
}

int main(void) {
    if (scanf("%d %d %d %d %d %d %d", &n, &m, &t, &sx, &sy, &fx, &fy) != 7) return 1;
    for (int x, y; t > 0 && scanf("%d %d", &x, &y) == 2; t--) closed[x][y] = 1;
    printf("%d\n", paths(sx, sy));
    return 0;
}
