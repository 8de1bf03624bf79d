// Mistake: looks for the exit only after a jump, so L = 1 seems unreachable.
#include <cstdio>

static int a[2000], distance[2000], queue[2000];
static bool possible[2000], seen[2000] = {true};

static int fewest_jumps(int ring) {
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int jump = 0; jump < ring; jump++) {
            const int to = (queue[head] + jump) % ring;
            if (!possible[jump] || seen[to]) continue;
            seen[to] = true;
            distance[to] = distance[queue[head]] + 1;
            if (to == ring - 1) return distance[to];
            queue[tail++] = to;
        }
    }
    return -1;
}

int main() {
    int n, ring;
    if (std::scanf("%d %d", &n, &ring) != 2) return 1;
    for (int i = 0; i < n && std::scanf("%d", &a[i]) == 1; i++) {
        for (int j = 0; j <= i; j++) possible[(a[i] + a[j]) % ring] = true;
    }
    std::printf("%d\n", fewest_jumps(ring));
}
