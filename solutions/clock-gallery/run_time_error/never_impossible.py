# Mistake: assumes that a labelling exists, and takes the first of none. Least failing n: 2.
n = int(input())
clocks = []
for _ in range(n):
    hours, minutes, seconds = map(int, input().split(":"))
    clocks.append(hours * 3600 + minutes * 60 + seconds)
offsets = [int(word) for word in input().split()]

city_at = {offset % 86400: city for city, offset in enumerate(offsets, 1)}
candidates = (clocks[0] - offset for offset in offsets)
paris = next(t for t in candidates if all((clock - t) % 86400 in city_at for clock in clocks))
print(*(city_at[(clock - paris) % 86400] for clock in clocks))
