#include <iostream>
#include <map>
using namespace std;

int n, m, t, sx, sy, fx, fy, ans;
int map[7][7];  // 1 表示能走
int dx[4] = {0, 0, 1, -1}, dy[4] = {1, -1, 0, 0};

void dfs(int x, int y) {
    if (x == fx && y == fy) {
        ans++;
        return;
    }
    map[x][y] = 0;
    for (int i = 0; i < 4; i++)
        if (map[x + dx[i]][y + dy[i]]) dfs(x + dx[i], y + dy[i]);
    map[x][y] = 1;
}

int main() {
    cin >> n >> m >> t >> sx >> sy >> fx >> fy;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) map[i][j] = 1;
    while (t--) {
        int x, y;
        cin >> x >> y;
        map[x][y] = 0;
    }
    dfs(sx, sy);
    cout << ans << endl;
    return 0;
}
