print(int(input()) * 2**58 + 1)
