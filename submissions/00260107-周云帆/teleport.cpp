#include <cstdio>
#include <queue>
using namespace std;

long long a[2005];
int n, L, step[2005];
bool vis[2005];

int main() {
    scanf("%d%d", &n, &L);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    queue<int> q;
    q.push(1);
    vis[1] = true;
    while (!q.empty() && !vis[L]) {
        int p = q.front();
        q.pop();
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                int to = (p + a[i] + a[j] - 1) % L + 1;
                if (!vis[to]) {
                    vis[to] = true;
                    step[to] = step[p] + 1;
                    q.push(to);
                }
            }
    }
    printf("%d\n", vis[L] ? step[L] : -1);
    return 0;
}
