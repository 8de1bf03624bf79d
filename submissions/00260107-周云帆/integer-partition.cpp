#include <cstdio>
using namespace std;

// 剩下 rest，还要分 k 份，每份至少是 low
int dfs(int rest, int k, int low) {
    if (k == 1) return 1;
    int sum = 0;
    for (int i = low; i * k <= rest; i++) sum += dfs(rest - i, k - 1, i);
    return sum;
}

int main() {
    int n, k;
    scanf("%d%d", &n, &k);
    printf("%d\n", dfs(n, k, 1));
    return 0;
}
