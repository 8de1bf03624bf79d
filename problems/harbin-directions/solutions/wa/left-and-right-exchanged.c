// Mistake: calls a clockwise turn L and an anticlockwise turn R.
#include <stdio.h>
#include <string.h>

int main(void) {
    int cases, n, x;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d", &n) == 1) {
        char facing = 0, d;
        for (int i = 0; i < n && scanf(" %c %d", &d, &x) == 2; i++) {
            if (i == 0) printf("%d %c\n", 2 * n - 1, d);
            else puts(strchr("NESWN", facing)[1] == d ? "L" : "R");
            printf("Z %d\n", x);
            facing = d;
        }
    }
    return 0;
}
