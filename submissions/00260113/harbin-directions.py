import sys

lines = iter(sys.stdin.read().splitlines())
out = []
for _ in range(int(next(lines))):
    legs = [next(lines).split() for _ in range(int(next(lines)))]
    out.append(f"{2 * len(legs) - 1} {legs[0][0]}")
    for i, (d, x) in enumerate(legs):
        if i > 0:
            out.append("R" if legs[i - 1][0] + d in "NESWN" else "L")
        out.append("Z " + x)
print("\n".join(out))
