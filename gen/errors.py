"""The errors that the command line reports as one message, without a traceback."""


class PairsmithError(Exception):
    """A failure that is not the fault of the input: a missing tool, a failed check."""

    exit_status = 1


class InputError(PairsmithError):
    """A bad spec, argument or data file. The message names the place, cause and way out."""

    exit_status = 2


class CheckError(PairsmithError):
    """Generated code that a checker refuses."""
