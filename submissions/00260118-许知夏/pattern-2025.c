#include <stdio.h>

int main(void) {
    const char *year = "2025";
    int height, width;
    scanf("%d %d", &height, &width);
    for (int row = 0; row < height; row++) {
        for (int col = row; col < row + width; col++) {
            putchar(year[col % 4]);
        }
        putchar('\n');
    }
    return 0;
}
