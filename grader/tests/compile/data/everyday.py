# Does what the first word of its input names, then prints the sum of two numbers. Größe →
import io, os, random, resource, sys, threading
from decimal import Decimal

mode = input()
a, b = map(int, input().split())


def deep(n):
    return deep(n - 1) + 1 if n else 0


if mode == "fast":
    os.lseek(0, 0, 0)
    a = int(Decimal(io.BytesIO(os.read(0, os.fstat(0).st_size)).read().split()[1].decode()))
if mode == "reopen":
    a = int(open("/dev/stdin").read().split()[1]) + random.randrange(1)
if mode in ("threads", "deep"):
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, resource.RLIM_INFINITY))
    sys.setrecursionlimit(300000)
if mode == "threads":
    threading.stack_size(1 << 29)
    depths = []
    threads = [threading.Thread(target=lambda: depths.append(deep(10000))) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert depths == [10000] * 4
if mode == "deep":
    deep(100000)
if mode == "text":
    print("Größe→", end="")
if mode == "large":
    kept = [1] * (220 << 17)
if mode == "churn":
    live = [1] * (120 << 17)
    for _ in range(60):
        kept = [1] * (8 << 17)
if mode == "grow":
    kept = [[1] * (1 << 17) for _ in range(600)]
if mode == "huge":
    kept = [1] * (100 << 27)
if mode == "flood":
    for _ in range(30000):
        print("0123456789" * 100)
assert mode != "crash"
print(a + b)
