"""What a typed diff means: one reading, or the doubt. `read` is the way in."""

from .base import Base
from .marks import marked_lines
from .reading import Meaning, read

__all__ = ["Base", "Meaning", "marked_lines", "read"]
