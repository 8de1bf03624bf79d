#include <stdio.h>

int main(void) {
    int year;
    if (scanf("%d", &year) != 1) return 1;
    puts(year % (year % 100 == 0 ? 400 : 4) == 0 ? "yes" : "no");
    return 0;
}
