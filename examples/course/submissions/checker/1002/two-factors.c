#include <stdio.h>

int main(void) {
    int n, a;
    scanf("%d", &n);
    for (a = n / 2; n % a != 0; a--) {}
    printf("%d %d\n", a, n / a);
    return 0;
}
