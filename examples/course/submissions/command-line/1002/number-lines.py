import sys

source = open(sys.argv[1])
target = open(sys.argv[2], "w")
count = 0
for line in source:
    count += 1
    target.write(f"{count}: {line}")
target.close()
print(count)
