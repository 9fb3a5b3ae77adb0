# Too slow: for each time in Paris and each clock, it looks through all cities. That is cubic when
# nearly every clock finds a city, as with evenly spaced clocks of which one is a second off.

n = int(input())
clocks = []
for _ in range(n):
    hours, minutes, seconds = map(int, input().split(":"))
    clocks.append(hours * 3600 + minutes * 60 + seconds)
offsets = [int(word) for word in input().split()]


def label(paris):
    cities = []
    for clock in clocks:
        for city, offset in enumerate(offsets, 1):
            if (paris + offset) % 86400 == clock:
                cities.append(city)
                break
        else:
            return None
    return cities


for first in offsets:
    cities = label(clocks[0] - first)
    if cities:
        print(*cities)
        break
else:
    print("Impossible")
