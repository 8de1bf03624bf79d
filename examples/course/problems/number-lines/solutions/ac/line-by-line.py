import os
import sys

if not os.path.exists(sys.argv[1]):
    sys.exit(2)
count = 0
with open(sys.argv[1]) as source, open("draft.tmp", "w") as draft:
    for line in source:
        count += 1
        draft.write(f"{count}: {line}")
os.replace("draft.tmp", sys.argv[2])
print(count)
