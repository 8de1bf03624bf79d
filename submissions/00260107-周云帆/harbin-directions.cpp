#include <cstdio>
using namespace std;

int main() {
    char right_of[128] = {};
    right_of['N'] = 'E', right_of['E'] = 'S', right_of['S'] = 'W', right_of['W'] = 'N';
    int T;
    scanf("%d", &T);
    while (T--) {
        int n, x;
        char d, last;
        scanf("%d %c %d", &n, &last, &x);
        printf("%d %c\nZ %d\n", n * 2 - 1, last, x);
        while (--n) {
            scanf(" %c %d", &d, &x);
            printf("%c\nZ %d\n", right_of[(int)last] == d ? 'R' : 'L', x);
            last = d;
        }
    }
    return 0;
}
