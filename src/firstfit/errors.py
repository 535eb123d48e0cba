"""The one error that is the user's to mend."""


class InputError(ValueError):
    """A mistake in the input or the configuration.

    The message names the file, the place and the remedy. Commands print it without a traceback and exit 2.
    """
