brackets: brackets.c
