// Mistake: fills the grid in reading order, which can leave rows empty.
#include <stdio.h>

int main(void) {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    for (int index = 0; index < k; index++) printf("%d %d\n", index / n + 1, index % n + 1);
    return 0;
}
