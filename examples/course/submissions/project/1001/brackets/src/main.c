#include <stdio.h>

int is_balanced(char *line);

int main(void) {
    char line[101];
    scanf("%100s", line);
    printf("%s\n", is_balanced(line) ? "yes" : "no");
}
