// Mistake: never picks the same element for both x and y.
#include <stdio.h>

static int a[2000], possible[2000], distance[2000], queue[2000];

int main(void) {
    int n, ring;
    if (scanf("%d %d", &n, &ring) != 2) return 1;
    for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) {
        for (int j = 0; j < i; j++) possible[(a[i] + a[j]) % ring] = 1;
    }
    for (int p = 1; p < ring; p++) distance[p] = -1;
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int jump = 0; jump < ring; jump++) {
            int to = (queue[head] + jump) % ring;
            if (!possible[jump] || distance[to] >= 0) continue;
            distance[to] = distance[queue[head]] + 1;
            queue[tail++] = to;
        }
    }
    printf("%d\n", distance[ring - 1]);
    return 0;
}
