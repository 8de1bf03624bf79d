// Mistake: lists every ordered sum, 2.5 billion at most, and keeps the sorted ones.
#include <algorithm>
#include <cstdio>
#include <vector>

static std::vector<int> parts;

static int count(int rest, int missing) {
    if (missing == 0) return rest == 0 && std::is_sorted(parts.begin(), parts.end());
    int total = 0;
    for (int part = missing == 1 ? rest : 1; part <= rest - missing + 1; part++) {
        parts.push_back(part);
        total += count(rest - part, missing - 1);
        parts.pop_back();
    }
    return total;
}

int main() {
    int n, k;
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    std::printf("%d\n", count(n, k));
}
