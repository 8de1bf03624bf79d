brackets: main.o stack.o
	$(CC) -o $@ $^
