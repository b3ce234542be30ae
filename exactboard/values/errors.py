"""The one family of exceptions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ExactboardError(Exception):
    """The base of every error that exactboard raises."""


class InputError(ExactboardError, ValueError):
    """A file, flag or argument is wrong."""


class UnknownNameError(InputError, KeyError):
    """A name that is not among the valid ones. A KeyError too, so that labelled values behave as mappings."""

    def __str__(self) -> str:
        return str(self.args[0])


class UndefinedError(ExactboardError):
    """The model is sound, but the question has no answer on it."""


class LimitError(ExactboardError):
    """The answer exists, but computing it would pass a limit."""


def quoted(value: object, width: int = 60) -> str:
    """A user's value as a message shows it: in quotes, escaped and short."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to print very long integers
        text = "a very long number"
    return repr(text if len(text) <= width else text[:width] + "…")


def unknown(noun: str, word: object, valid: Iterable[object]) -> UnknownNameError:
    """The error for a name that is not valid, with the nearest valid spellings."""
    from difflib import get_close_matches

    names = {str(name).casefold(): str(name) for name in valid}
    shown = quoted(word)
    for cutoff in 0.65, 0.5 if len(names) > 16 else 1:  # a list too long to show is worth a looser match
        if near := [names[name] for name in get_close_matches(shown[1:-1].casefold(), names, n=3, cutoff=cutoff)]:
            break
    if near:
        hint = f"did you mean {' or '.join(near)}?"
    elif names:
        hint = "choose from " + ", ".join(list(names.values())[:16]) + (", …" if len(names) > 16 else "")
    else:
        hint = "there is none here"
    return UnknownNameError(f"unknown {noun} {shown}; {hint}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place (a file, a key, a line) before the message of any of our errors raised inside."""
    try:
        yield
    except ExactboardError as error:
        error.args = (f"{place}: {error}",)
        raise
