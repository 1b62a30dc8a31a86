"""Resolving the dotted name in an index's `uses` option."""

from collections.abc import Callable, Collection

from ..model import Card, Location, refusal
from ..suggest import closest


def spellings_of(
    written: str,
    packages: Collection[str],
    used: Collection[str],
    card_of: Callable[[str], Card | None],
    asked_at: Location,
) -> tuple[str, ...]:
    """Returns every dotted name of the object that `written` names, or raises InputError if there is no such object.

    `used` holds the names that examples use. A real name need not be among them.
    """
    if not all(part.isidentifier() for part in written.split(".")):
        raise refusal(asked_at, f"'{written}' is not a dotted name. Write one such as `uses=package.Class.method`.")
    if not packages:
        raise refusal(asked_at, "`uses` finds the names of the packages in `api`, and there are none. Set `api`.")
    package = next((name for name in packages if f"{written}.".startswith(f"{name}.")), None)
    card = card_of(written) if package else None
    if card or written in used:
        return (written, *(card.names if card else ()))
    if package and package not in used and not card_of(package):
        message = (
            f"{package} is not installed as Python source, so its uses are unknown. Install it, or set `api_path`."
        )
        raise refusal(asked_at, message)
    in_full = sorted((name for name in used if name.endswith(f".{written}")), key=len)
    meant = in_full[0] if in_full else closest(written, used, cutoff=90)
    if package:
        advice = f"Did you mean '{meant}'?" if meant else "Check its spelling."
        raise refusal(asked_at, f"{package} has no '{written}'. {advice}")
    advice = f"Did you mean '{meant}'?" if meant else "Write its full name, or add its package to `api`."
    raise refusal(asked_at, f"'{written}' is in none of the packages in `api`: {', '.join(packages)}. {advice}")
