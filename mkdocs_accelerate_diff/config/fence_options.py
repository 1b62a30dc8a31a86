"""The options of a `diff` fence."""

from typing import Annotated, Literal

from pydantic import Field

from .declared import Declared
from .values import Language, one_of

Gutter = Literal["0", "1", "2", "spaced", "overwrite"]


class FenceOptions(Declared):
    title: str = Field("", description="Shown above the diff. A file name also gives the file and its language.")
    lang: Language | None = Field(None, description="The language.")
    gutter: Annotated[Gutter, one_of(Gutter)] | None = Field(
        None,
        description="`0`: marker in front, unchanged lines flush. `1`: as git writes. `2`: marker and a space. "
        "`spaced`: marker and a space, unchanged lines flush. `overwrite`: the marker replaces the first space.",
    )
