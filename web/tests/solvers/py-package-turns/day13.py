# Tests a package with relative imports. Fault: goes right, straight, left at junctions.
from mine import load, simulate

if __name__ == "__main__":
    for part, cart in enumerate(simulate(*load("input.txt")), 1):
        print(f"Part {part}: {cart}")
