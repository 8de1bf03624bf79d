// Mistake: allows parts of 0, and so counts the sums of at most k parts.
#include <stdio.h>

int main(void) {
    int n, k, ways[201] = {1};
    if (scanf("%d %d", &n, &k) != 2) return 1;
    for (int size = 1; size <= k; size++) {
        for (int sum = size; sum <= n; sum++) ways[sum] += ways[sum - size];
    }
    printf("%d\n", ways[n]);
    return 0;
}
