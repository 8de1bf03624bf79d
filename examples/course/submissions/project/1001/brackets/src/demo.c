#include <stdio.h>

int is_balanced(char *line);

int main(void) {
    char line[] = "[()]";
    printf("should be 1: %d\n", is_balanced(line));
}
