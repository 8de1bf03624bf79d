#include <stdio.h>

char lines[100][200];

int main(int argc, char **argv) {
    int count = 0;
    FILE *file = fopen(argv[1], "r");
    if (file == NULL) return 0;
    while (fgets(lines[count], 200, file)) count++;
    fclose(file);
    file = fopen(argv[2], "w");
    for (int i = 0; i < count; i++) fprintf(file, "%d: %s", i + 1, lines[i]);
    fclose(file);
    printf("%d\n", count);
    return 0;
}
