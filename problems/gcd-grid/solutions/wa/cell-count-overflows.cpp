// Mistake: the cell count n * n is an int and wraps for some large n.
#include <iostream>
#include <string>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++) cout << i << ' ' << i << '\n' << i << ' ' << i % n + 1 << '\n';
    int cells = n * n;
    int rest = min(k, cells) - 2 * n;
    for (int id = 0; rest > 0; id++) {
        int r = id / n, c = id % n;
        if (c == r || c == (r + 1) % n) continue;
        cout << r + 1 << ' ' << c + 1 << '\n';
        rest--;
    }
}
