// Mistake: a breadth-first search that queues every path, where one count for each point would do.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <queue>

struct Path {
    int i, j;
    std::array<int, 40> steps;
};

int main() {
    int n, m, x, y;
    if (std::scanf("%d %d %d %d", &n, &m, &x, &y) != 4) return 1;
    long long total = 0;
    std::queue<Path> paths;
    for (paths.push({}); !paths.empty(); paths.pop()) {
        auto [i, j, steps] = paths.front();
        if (i > n || j > m || (i == x && j == y) || std::abs((i - x) * (j - y)) == 2) continue;
        if (i == n && j == m) {
            total++;
            continue;
        }
        paths.push({i, j + 1, steps});
        steps[i + j] = 1;
        paths.push({i + 1, j, steps});
    }
    std::printf("%lld\n", total);
}
