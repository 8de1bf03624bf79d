all: brackets demo

brackets: src/main.c src/check.c
	$(CC) -Wall -o $@ $^

demo: src/demo.c src/check.c
	$(CC) -Wall -o $@ $^
