void push(char c);
/* 0 if the stack is empty. */
char pop(void);
