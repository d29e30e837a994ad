import os
import sys


def main() -> None:
    # `python -m` puts the current folder on the path, where a learner's `random.py` would break us.
    if sys.path and sys.path[0] == os.getcwd():  # noqa: PTH109
        del sys.path[0]
    from checker.cli.main import run

    run()


if __name__ == "__main__":
    main()
