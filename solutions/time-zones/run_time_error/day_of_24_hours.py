# Mistake: has room for 24 hours, but the day has n. Least failing n: 25.
import sys

hours = [int(word) for word in sys.stdin.read().split()[1::2]]
zone_at = [0] * 24
for zone, hour in enumerate(sorted(hours, reverse=True)):
    zone_at[hour] = zone
print(*(zone_at[hour] for hour in hours))
