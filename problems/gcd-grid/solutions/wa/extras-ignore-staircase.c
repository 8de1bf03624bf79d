// Mistake: the numbers after 2n go in reading order, even onto cells of the staircase.
#include <stdio.h>

int main(void) {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    for (int row = 1; row <= n; row++) printf("%d %d\n%d %d\n", row, row, row, row % n + 1);
    for (int index = 0; index < k - 2 * n; index++) printf("%d %d\n", index / n + 1, index % n + 1);
    return 0;
}
