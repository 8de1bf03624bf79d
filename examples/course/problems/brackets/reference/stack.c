#include "stack.h"

static char items[100];
static int size;

void push(char c) { items[size++] = c; }

char pop(void) { return size > 0 ? items[--size] : 0; }
