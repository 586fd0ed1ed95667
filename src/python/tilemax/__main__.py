"""The `tilemax` command, which is compiled into the extension."""

import signal
import sys
from typing import NoReturn

from ._native import run_command


def main() -> NoReturn:
    """Runs the command, which ends the process."""
    # Python's own handler would only set a flag that nothing looks at again.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    run_command(["tilemax", *sys.argv[1:]])


if __name__ == "__main__":
    main()
