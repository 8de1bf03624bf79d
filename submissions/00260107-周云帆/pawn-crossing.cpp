#include <cstdio>
#include <cstdlib>
#include <queue>
using namespace std;

struct Node {
    long long x, y, step;
};
int n, m, hx, hy;

bool ok(int x, int y) {
    if (x > n || y > m || (x == hx && y == hy)) return false;
    return abs(x - hx) * abs(y - hy) != 2;
}

int main() {
    scanf("%d%d%d%d", &n, &m, &hx, &hy);
    long long ans = 0;
    queue<Node> q;  // 广搜，每到一次终点就是一条路
    if (ok(0, 0)) q.push({0, 0, 0});
    while (!q.empty()) {
        Node u = q.front();
        q.pop();
        if (u.step == n + m) ans++;
        if (ok(u.x + 1, u.y)) q.push({u.x + 1, u.y, u.step + 1});
        if (ok(u.x, u.y + 1)) q.push({u.x, u.y + 1, u.step + 1});
    }
    printf("%lld\n", ans);
    return 0;
}
