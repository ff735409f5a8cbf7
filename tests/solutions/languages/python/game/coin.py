import random


def guess(counts):
    if counts["H"] == counts["T"]:
        return random.choice("HT")
    return max(counts, key=counts.get)
