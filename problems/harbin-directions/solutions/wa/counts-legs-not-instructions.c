// Mistake: prints n for m, so the turns are not counted.
#include <stdio.h>
#include <string.h>

int main(void) {
    int cases, n, x;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d", &n) == 1) {
        char facing = 0, d;
        for (int i = 0; i < n && scanf(" %c %d", &d, &x) == 2; i++) {
            if (i == 0) printf("%d %c\n", n, d);
            else puts(strchr("NESWN", facing)[1] == d ? "R" : "L");
            printf("Z %d\n", x);
            facing = d;
        }
    }
    return 0;
}
