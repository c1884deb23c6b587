"""The `gridfront` command."""

import signal
import sys

from gridfront import _native


def main() -> None:
    # Python's own handler would only note Ctrl-C until the command has returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["gridfront", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
