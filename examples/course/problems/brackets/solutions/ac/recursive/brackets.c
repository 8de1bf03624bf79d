#include <stdio.h>

/* Reads up to the bracket that closes the group, or the line's end. */
static int group(int end) {
    int c;
    while ((c = getchar()) == '(' || c == '[')
        if (!group(c == '(' ? ')' : ']')) return 0;
    return c == end;
}

int main(void) {
    puts(group('\n') ? "yes" : "no");
    return 0;
}
