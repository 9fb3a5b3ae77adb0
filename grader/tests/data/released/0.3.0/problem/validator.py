import sys

most = 9 if "small" in sys.argv else 1000
sys.exit(0 if 1 <= int(sys.stdin.read()) <= most else 3)
