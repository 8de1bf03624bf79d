#include <stdio.h>

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  // two numbers in every row and column
  for (int i = 1; i <= n; i++) {
    printf("%d %d\n", i, i);
    printf("%d %d\n", i, i == n ? 1 : i + 1);
  }
  return 0;
}
