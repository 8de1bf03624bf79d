// Mistake: gives every open border point one path, even past a guarded point.
#include <stdio.h>
#include <stdlib.h>

static long long paths[21][21];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4) return 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if ((i == x && j == y) || abs((i - x) * (j - y)) == 2) continue;
            paths[i][j] = i == 0 || j == 0 ? 1 : paths[i - 1][j] + paths[i][j - 1];
        }
    }
    printf("%lld\n", paths[n][m]);
    return 0;
}
