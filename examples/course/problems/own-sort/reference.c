#include <stdio.h>

int main(void) {
    int n, a[100];
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        int value, at = i;
        if (scanf("%d", &value) != 1) return 1;
        for (; at > 0 && a[at - 1] > value; at--) a[at] = a[at - 1];
        a[at] = value;
    }
    for (int i = 0; i < n; i++) printf("%d%c", a[i], i + 1 < n ? ' ' : '\n');
    return 0;
}
