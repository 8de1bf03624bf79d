// Mistake: makes each part larger than the last, so equal parts are missed.
#include <stdio.h>

static int count(int rest, int parts, int least) {
    if (parts == 1) return rest >= least;
    int total = 0;
    for (int part = least; part * parts <= rest; part++) {
        total += count(rest - part, parts - 1, part + 1);
    }
    return total;
}

int main(void) {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    printf("%d\n", count(n, k, 1));
    return 0;
}
