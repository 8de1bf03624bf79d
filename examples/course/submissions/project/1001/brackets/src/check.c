#include <string.h>

int is_balanced(char *line) {
    char *pair;
    while ((pair = strstr(line, "()")) || (pair = strstr(line, "[]")))
        memmove(pair, pair + 2, strlen(pair + 2) + 1);
    return line[0] == 0;
}
