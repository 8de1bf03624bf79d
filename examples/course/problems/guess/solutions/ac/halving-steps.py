guess, step = 512, 256
while True:
    print(guess, flush=True)
    reply = input()
    if reply == "right":
        break
    guess += step if reply == "higher" else -step
    step //= 2
