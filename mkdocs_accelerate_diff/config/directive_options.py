"""The options of the two directives."""

from typing import Annotated, Literal

from pydantic import Field

from .declared import Declared
from .values import Words, one_of

View = Literal["diff", "split", "before", "after"]


class ExampleOptions(Declared):
    title: str = Field("", description="Replaces the example's title.")
    view: Annotated[View, one_of(View)] = Field(
        "diff", description="The view shown first: `diff`, `split`, `before` or `after`."
    )
    collapsed: bool = Field(False, description="Show only the title until the reader opens it.")
    explanation: bool = Field(True, description="`false` leaves out the explanation and links.")
    context: int | None = Field(None, ge=0, description="Unchanged lines kept around a change. Unset: about three.")
    since: str = Field(
        "", alias="from", description="An earlier example or template in the chain of bases: show all changes since."
    )
    file: str = Field("", description="Shows only this file of the example.")
    select: Words = Field((), description="Shows only these functions, classes or snippet regions.")


class IndexOptions(Declared):
    category: str = Field("", description="Only the features in this category.")
    tag: str = Field("", description="Only the features with this tag.")
    uses: str = Field(
        "", description="A dotted name from an `api` package. Gives a short list of the examples that use it."
    )
