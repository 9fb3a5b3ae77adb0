"""Around the dial, the gaps between the clocks must be a rotation of those between the offsets.

With each gap as one character, that is a substring search. Taking the last match gives other
labellings than the reference's where there are several.
"""

DAY = 86400


def around_the_dial(times: list[int]) -> tuple[list[int], str]:
    """The indices in order of time, and the gap after each."""
    order = sorted(range(len(times)), key=lambda index: times[index] % DAY)
    following = order[1:] + order[:1]
    return order, "".join(chr((times[b] - times[a]) % DAY) for a, b in zip(order, following))


def read_clock() -> int:
    hours, minutes, seconds = map(int, input().split(":"))
    return (hours * 60 + minutes) * 60 + seconds


def main() -> None:
    n = int(input())
    clocks, clock_gaps = around_the_dial([read_clock() for _ in range(n)])
    cities, city_gaps = around_the_dial([int(word) for word in input().split()])
    rotation = (city_gaps + city_gaps[:-1]).rfind(clock_gaps)
    if rotation < 0:
        print("Impossible")
        return
    labels = [0] * n
    for place, clock in enumerate(clocks):
        labels[clock] = cities[(place + rotation) % n] + 1
    print(*labels)


main()
