// Mistake: bounds the row by m and the column by n.
#include <stdio.h>

static int n, m, t, sx, sy, fx, fy, closed[7][7];

static int paths(int x, int y) {
    if (x < 1 || x > m || y < 1 || y > n || closed[x][y]) return 0;
    if (x == fx && y == fy) return 1;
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
