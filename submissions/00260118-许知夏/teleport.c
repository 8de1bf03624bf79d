#include <stdio.h>
#include <string.h>

int a[2005], can[2005], dist[2005], queue[2005];

int main(void) {
    int n, len, head = 0, tail = 0;
    scanf("%d %d", &n, &len);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        for (int j = 0; j <= i; j++) {
            can[(a[i] + a[j]) % len] = 1;
        }
    }
    memset(dist, -1, sizeof dist);
    dist[0] = 0;
    queue[tail++] = 0;
    while (head < tail) {
        int from = queue[head++];
        for (int to = 0; to < len; to++) {
            if (dist[to] == -1 && can[(to - from + len) % len]) {
                dist[to] = dist[from] + 1;
                queue[tail++] = to;
            }
        }
    }
    printf("%d\n", dist[len - 1]);
    return 0;
}
