// The n wrapped diagonals share no cell. Numbers 1 to 2n alternate between the first two, which
// makes every gcd 1, and the rest take the other diagonals in turn: no cell is ever looked up.
#include <cstdio>

int main() {
    int n, k;
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    for (int index = 0; index < k; index++) {
        const bool paired = index < 2 * n;
        const int column = paired ? index / 2 : index % n;
        const int diagonal = paired ? index % 2 : index / n;
        std::printf("%d %d\n", (column + diagonal) % n + 1, column + 1);
    }
}
