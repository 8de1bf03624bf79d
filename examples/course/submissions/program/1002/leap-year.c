#include <stdio.h>

int main(void) {
    int year;
    scanf("%d", &year);
    if (year % 4 == 0)
        printf("yes\n");
    else
        printf("no\n");
    return 0;
}
