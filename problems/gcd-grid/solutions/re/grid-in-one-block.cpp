// Mistake: asks for all n * n cells in one allocation, which fails.
#include <cstdio>
#include <vector>

int main() {
    long long n, k;
    if (std::scanf("%lld %lld", &n, &k) != 2) return 1;
    std::vector<int> grid(n * n);
    int placed = 0;
    const auto place = [&](long long cell) {
        if (grid[cell] != 0) return;
        grid[cell] = ++placed;
        std::printf("%lld %lld\n", cell / n + 1, cell % n + 1);
    };
    for (long long row = 0; row < n; row++) {
        place(row * n + row);
        place(row * n + (row + 1) % n);
    }
    for (long long cell = 0; placed < k; cell++) place(cell);
}
