import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    raise NotImplementedError(f"print the answer for {tokens}")


if __name__ == "__main__":
    main()
