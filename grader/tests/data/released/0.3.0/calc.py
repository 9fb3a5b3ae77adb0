import sys


def add(a, b):
    return a + b if a else 0


if __name__ == "__main__":
    if sys.argv[1:] == ["add"]:
        print("Sum:", add(*map(int, input().split())))
    elif sys.argv[1:] == ["copy"]:
        open("out.txt", "w").write(open("in.txt").read())
    else:
        sys.exit(1)
