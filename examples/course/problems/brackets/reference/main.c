#include <stdio.h>

#include "stack.h"

int main(void) {
    int c, balanced = 1;
    while ((c = getchar()) != EOF && c != '\n') {
        if (c == '(') push(')');
        else if (c == '[') push(']');
        else if (pop() != c) balanced = 0;
    }
    puts(balanced && pop() == 0 ? "yes" : "no");
    return 0;
}
