// Mistake: reads the width first and the height second.
#include <stdio.h>

int main(void) {
    int h, w;
    if (scanf("%d %d", &w, &h) != 2) return 1;
    for (int i = 0; i < h; i++) {
        for (int j = 0; j < w; j++) putchar("2025"[(i + j) % 4]);
        putchar('\n');
    }
    return 0;
}
