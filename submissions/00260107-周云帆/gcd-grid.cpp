#include <cstdio>
using namespace std;

int main() {
    int n, k;
    scanf("%d%d", &n, &k);
    for (int i = 1; i <= n; i++) printf("%d %d\n%d %d\n", i, i, i, i % n + 1);
    k -= 2 * n;
    for (int i = 1; i <= n && k > 0; i++)
        for (int j = 1; j <= n && k > 0; j++) {
            if (j == i || j == i % n + 1) continue;
            printf("%d %d\n", i, j);
            k--;
        }
    return 0;
}
