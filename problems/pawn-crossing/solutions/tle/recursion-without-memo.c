// Mistake: walks every path to its end instead of remembering the count for each point.
#include <stdio.h>
#include <stdlib.h>

static int n, m, x, y;
static long long total;

static void walk(int i, int j) {
    if (i > n || j > m || (i == x && j == y) || abs((i - x) * (j - y)) == 2) return;
    if (i == n && j == m) total++;
    walk(i + 1, j);
    walk(i, j + 1);
}

int main(void) {
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4) return 1;
    walk(0, 0);
    printf("%lld\n", total);
    return 0;
}
