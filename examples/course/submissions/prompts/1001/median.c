#include <stdio.h>

int main(void) {
    int a, b, c, middle;
    printf("Please enter 3 numbers > ");
    scanf("%d %d %d", &a, &b, &c);
    if ((a <= b && b <= c) || (c <= b && b <= a))
        middle = b;
    else if ((b <= a && a <= c) || (c <= a && a <= b))
        middle = a;
    else
        middle = c;
    printf("The median is %d.\n", middle);
    return 0;
}
