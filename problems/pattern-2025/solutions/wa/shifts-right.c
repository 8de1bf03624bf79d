// Mistake: shifts each row to the right instead of to the left.
#include <stdio.h>

int main(void) {
    int h, w;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int i = 0; i < h; i++) {
        for (int j = 0; j < w; j++) putchar("2025"[(j + 4 - i % 4) % 4]);
        putchar('\n');
    }
    return 0;
}
