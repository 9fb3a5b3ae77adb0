# Too slow: searches the sorted hours from the start for every message, which is quadratic.
n = int(input())
hours = [int(input().split()[0]) for _ in range(n)]
latest_first = sorted(hours, reverse=True)
print(*(latest_first.index(hour) for hour in hours))
