// Grows all paths a step at a time, merging those with the same end and the same set of cells.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <utility>

int main() {
    int n, m, t, sx, sy, fx, fy;
    if (std::scanf("%d %d %d %d %d %d %d", &n, &m, &t, &sx, &sy, &fx, &fy) != 7) return 1;
    const int start = (sx - 1) * m + sy - 1, finish = (fx - 1) * m + fy - 1;
    unsigned closed = 1u << start;
    for (int x, y; t > 0 && std::scanf("%d %d", &x, &y) == 2; t--) {
        closed |= 1u << ((x - 1) * m + y - 1);
    }

    using Layer = std::map<std::pair<int, unsigned>, int>;
    Layer layer{{{start, closed}, 1}};
    int total = 0;
    while (!layer.empty()) {
        Layer longer;
        for (const auto& [state, paths] : layer) {
            const auto [end, used] = state;
            if (end == finish) {
                total += paths;
                continue;
            }
            for (int cell = 0; cell < n * m; cell++) {
                const int distance = std::abs(cell / m - end / m) + std::abs(cell % m - end % m);
                if (distance == 1 && !(used >> cell & 1)) longer[{cell, used | 1u << cell}] += paths;
            }
        }
        layer.swap(longer);
    }
    std::printf("%d\n", total);
}
