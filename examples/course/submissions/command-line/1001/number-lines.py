import sys

try:
    with open(sys.argv[1]) as file:
        lines = file.readlines()
except FileNotFoundError:
    print("no such file", file=sys.stderr)
    sys.exit(2)
with open(sys.argv[2], "w") as file:
    for i in range(len(lines)):
        file.write(str(i + 1) + ": " + lines[i])
print(len(lines))
