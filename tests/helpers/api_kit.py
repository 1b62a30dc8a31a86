"""A package with each kind of definition that the api check reads."""

KIT = {
    "lib/kit/__init__.py": """\
raise RuntimeError("imported")
from .core import Engine, Turbo, Options, Loose, Table, Bag, Mode, Foreign, Wrapped, start, flexible, rewritten
from .extras import *
from . import lazy
__version__ = "2.4.1"
first, second = 1, 2
""",
    "lib/kit/extras.py": "def extra(a): ...\n",
    "lib/kit/lazy.py": "def __getattr__(name): ...\n",
    "lib/kit/fast.cpython-311-x86_64-linux-gnu.so": "",
    "lib/kit/core.py": """\
import enum
from dataclasses import dataclass, field
from typing import overload
from elsewhere import Base, forward, magic

class Engine:
    def __init__(self, size, *, precision=None):
        self.size = size
    def save(self, path): self.saved = True
    @classmethod
    def load(cls, path): ...
    @staticmethod
    def probe(device): ...
    @property
    def hook(self): ...

class Turbo(Engine): ...

@dataclass
class _Common:
    name: str

@dataclass
class Options(_Common):
    steps: int = 1
    tags: list = field(default_factory=list)

class Loose:
    def __getattr__(self, name): ...

class Table:
    def __init__(self, handler):
        self.__dict__ = self._shared
        names = {int: "counter"}
        name = names[type(handler)]
        setattr(self, name, handler)
    def __getattr__(self, name):
        raise AttributeError(name)

class Bag:
    def __init__(self, **values):
        for key, value in values.items():
            setattr(self, key, value)

class Mode(str, enum.Enum):
    FAST = "fast"

class Foreign(Base): ...

@magic
class Wrapped: ...

def start(a, /, b=1): ...
def flexible(*args, **kwargs): ...
@magic
def rewritten(a): ...
def fields(cls): ...
save = Engine(1).save
@overload
def either(a: int): ...
@overload
def either(a: str, b: int = 0): ...
def either(a, b=0): ...

class Angle:
    def __new__(cls, degrees, unit=None): ...

def unannotated(): return Engine(1)

try:
    from elsewhere import Strategy
except ImportError:
    class Strategy: ...

class Proxy:
    __getattr__ = forward(getattr)
""",
}
