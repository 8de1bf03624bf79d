line = input()
while "()" in line or "[]" in line:
    line = line.replace("()", "").replace("[]", "")
print("no" if line else "yes")
