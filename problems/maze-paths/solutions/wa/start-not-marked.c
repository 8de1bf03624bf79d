// Mistake: marks each cell that it steps to, but never the start.
#include <stdio.h>

static const int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};
static int n, m, t, sx, sy, fx, fy, closed[7][7];

static int paths(int x, int y) {
    if (x == fx && y == fy) return 1;
    int total = 0;
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d], ny = y + dy[d];
        if (nx < 1 || nx > n || ny < 1 || ny > m || closed[nx][ny]) continue;
        closed[nx][ny] = 1;
        total += paths(nx, ny);
        closed[nx][ny] = 0;
    }
    return total;
}

int main(void) {
    if (scanf("%d %d %d %d %d %d %d", &n, &m, &t, &sx, &sy, &fx, &fy) != 7) return 1;
    for (int x, y; t > 0 && scanf("%d %d", &x, &y) == 2; t--) closed[x][y] = 1;
    printf("%d\n", paths(sx, sy));
    return 0;
}
