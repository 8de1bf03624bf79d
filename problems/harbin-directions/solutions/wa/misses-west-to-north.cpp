// Mistake: the compass does not wrap round, so W to N is taken for a left turn.
#include <cstdio>
#include <string_view>

int main() {
    constexpr std::string_view clockwise = "NESW";
    int cases, n, x;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- && std::scanf("%d", &n) == 1) {
        char facing = 0, d;
        for (int i = 0; i < n && std::scanf(" %c %d", &d, &x) == 2; i++) {
            if (i == 0) std::printf("%d %c\n", 2 * n - 1, d);
            else std::puts(clockwise.find(d) == clockwise.find(facing) + 1 ? "R" : "L");
            std::printf("Z %d\n", x);
            facing = d;
        }
    }
}
