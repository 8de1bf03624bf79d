// Mistake: treats the ring as a line, and drops every jump that passes position L.
#include <stdio.h>

static int a[2000], possible[2000], distance[2000];

int main(void) {
    int n, ring;
    if (scanf("%d %d", &n, &ring) != 2) return 1;
    for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) {
        for (int j = 0; j <= i; j++) {
            if (a[i] + a[j] < ring) possible[a[i] + a[j]] = 1;
        }
    }
    for (int to = 1; to < ring; to++) {
        distance[to] = -1;
        for (int from = 0; from < to; from++) {
            if (!possible[to - from] || distance[from] < 0) continue;
            if (distance[to] < 0 || distance[from] + 1 < distance[to]) {
                distance[to] = distance[from] + 1;
            }
        }
    }
    printf("%d\n", distance[ring - 1]);
    return 0;
}
