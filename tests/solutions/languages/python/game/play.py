from coin import guess

table, history, score = {}, (), [0, 0]
while True:
    counts = table.setdefault(history, {"H": 0, "T": 0})
    side, move = guess(counts), input()
    counts[move] += 1
    score[side != move] += 1
    history = (*history[-1:], (move, side))
    print(side, *score)
