# Mistake: takes the same gaps between neighbours, in any order, as proof that a labelling exists,
# and then prints the rotation that starts with the same gap. Least failing n: 3.
n = int(input())
clocks = []
for _ in range(n):
    hours, minutes, seconds = map(int, input().split(":"))
    clocks.append(hours * 3600 + minutes * 60 + seconds)
offsets = [int(word) for word in input().split()]

by_time = sorted(range(n), key=lambda i: clocks[i])
by_offset = sorted(range(n), key=lambda i: offsets[i])
clock_gaps = [(clocks[by_time[i]] - clocks[by_time[i - 1]]) % 86400 for i in range(n)]
city_gaps = [(offsets[by_offset[i]] - offsets[by_offset[i - 1]]) % 86400 for i in range(n)]
if sorted(clock_gaps) != sorted(city_gaps):
    print("Impossible")
else:
    rotation = city_gaps.index(clock_gaps[0])
    city_of = {clock: by_offset[(i + rotation) % n] + 1 for i, clock in enumerate(by_time)}
    print(*(city_of[clock] for clock in range(n)))
