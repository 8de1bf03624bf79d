// Mistake: keeps the counts in 32 bits.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, m, x, y;
    unsigned paths[21] = {1};
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4) return 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if ((i == x && j == y) || abs((i - x) * (j - y)) == 2) paths[j] = 0;
            else if (j > 0) paths[j] += paths[j - 1];
        }
    }
    printf("%u\n", paths[m]);
    return 0;
}
