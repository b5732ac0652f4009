"""The evochart command, which the package brings with it."""

import os
import sys

from evochart import _native


def main() -> int:
    return _native.run_command([b"evochart", *map(os.fsencode, sys.argv[1:])])


if __name__ == "__main__":
    sys.exit(main())
