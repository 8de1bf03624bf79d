// Mistake: tries all n * n pairs again at every position.
#include <stdio.h>

static long long a[2000];
static int distance[2000], queue[2000];

int main(void) {
    int n, ring;
    if (scanf("%d %d", &n, &ring) != 2) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%lld", &a[i]) != 1) return 1;
    }
    for (int p = 1; p < ring; p++) distance[p] = -1;
    for (int head = 0, tail = 1; head < tail && distance[ring - 1] < 0; head++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                int to = (queue[head] + a[i] + a[j]) % ring;
                if (distance[to] >= 0) continue;
                distance[to] = distance[queue[head]] + 1;
                queue[tail++] = to;
            }
        }
    }
    printf("%d\n", distance[ring - 1]);
    return 0;
}
