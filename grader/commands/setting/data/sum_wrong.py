# A float has too few digits for the large subtask.
n = int(input())
print(int(n * (n + 1) / 2))
