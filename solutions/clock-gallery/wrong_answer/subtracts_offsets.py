# Mistake: subtracts the offsets from the time in Paris instead of adding them. Least failing n: 2.
n = int(input())
clocks = []
for _ in range(n):
    hours, minutes, seconds = map(int, input().split(":"))
    clocks.append(hours * 3600 + minutes * 60 + seconds)
offsets = [int(word) for word in input().split()]

city_at = {offset % 86400: city for city, offset in enumerate(offsets, 1)}
for offset in offsets:
    paris = clocks[0] + offset
    if all((paris - clock) % 86400 in city_at for clock in clocks):
        print(*(city_at[(paris - clock) % 86400] for clock in clocks))
        break
else:
    print("Impossible")
