"""Reading the library's structures into dataclasses.

A dataclass lists the members of its C structure in order, and their types give the layout:

    str, bool, float     const char *, bool, double
    int, Size            int64_t, size_t
    Optional[...]        the same, where NULL, SBGEN_NONE or NaN is None
    Literal[...]         an enum, whose values count from 0
    another dataclass    that structure, in place
    list[...]            pointers that end with NULL
    Counted[...]         a pointer to structures, and then their count
"""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Sequence
from ctypes import POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Callable,
    Generic,
    Literal,
    Optional,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from ._library import HANDLE, Handle, decode, function

T = TypeVar("T")

Size = Annotated[int, "size_t"]
Counted = Annotated[list[T], "counted"]

_DECODE = "{0}.decode('utf-8', 'surrogateescape')"
# For each type, its C type and the expression that converts a member.
_SCALARS: dict[Any, tuple[Any, str]] = {
    bool: (c_bool, "{0}"),
    int: (c_int64, "{0}"),
    Size: (c_size_t, "{0}"),
    float: (c_double, "{0}"),
    str: (c_char_p, _DECODE),
    Optional[int]: (c_int64, "None if (value := {0}) < 0 else value"),
    Optional[float]: (c_double, "None if (value := {0}) != value else value"),
    Optional[str]: (c_char_p, "None if (value := {0}) is None else " + _DECODE.format("value")),
}


@dataclasses.dataclass(frozen=True)
class Layout(Generic[T]):
    structure: type[Structure]
    convert: Callable[[Structure], T]

    def at(self, address: int) -> T:
        return self.convert(self.structure.from_address(address))

    def of_list(self, pointers: Any) -> list[T]:
        items = []
        for address in pointers:
            if address is None:
                break
            items.append(self.convert(self.structure.from_address(address)))
        return items

    def of_array(self, items: Any, count: int) -> list[T]:
        return list(map(self.convert, items[:count])) if count else []


def _texts(pointers: Any) -> list[str]:
    """Decodes them all at once, since a large cluster has some 100,000."""
    if not pointers or pointers[0] is None:
        return []
    return b"\0".join(iter(iter(pointers).__next__, None)).decode("utf-8", "surrogateescape").split("\0")


def _member(name: str, hint: Any) -> tuple[list[tuple[str, Any]], str, Any]:
    """Its fields in C, the expression that converts it, and what that expression knows as {1}."""
    if hint in _SCALARS:
        c_type, expression = _SCALARS[hint]
        return [(name, c_type)], expression, None
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        return [(name, c_int)], "{1}[{0}]", inner
    if origin is Annotated and get_origin(inner[0]) is Literal:
        return [(name, c_int)], "{1}[{0}]", dict(enumerate(get_args(inner[0]), inner[1]))
    if origin is Annotated:
        item = layout(get_args(inner[0])[0])
        return [(name, POINTER(item.structure)), (name + "_count", c_size_t)], "{1}({0}, {0}_count)", item.of_array
    if inner == (str,):
        return [(name, POINTER(c_char_p))], "{1}({0})", _texts
    if origin is list:
        return [(name, POINTER(c_void_p))], "{1}({0})", layout(inner[0]).of_list
    return [(name, layout(hint).structure)], "{1}({0})", layout(hint).convert


def _compile(record: Any) -> Layout[Any]:
    """As dataclasses does for __init__, it compiles one expression: a loop over the members is three times slower."""
    fields, arguments, names = [], [], {"record": record}
    for name, hint in get_type_hints(record, include_extras=True).items():
        in_c, expression, names[name + "_"] = _member(name, hint)
        fields += in_c
        arguments.append(expression.format("raw." + name, name + "_"))
    structure = type(record.__name__, (Structure,), {"_fields_": fields})
    return Layout(structure, eval(f"lambda raw: record({', '.join(arguments)})", names))


layout: Callable[[Any], Layout[Any]] = functools.cache(_compile)


def read(record: type[T], handle: Handle) -> T:
    """A handle that is a structure."""
    found: Layout[T] = layout(record)
    return found.at(handle._as_parameter_.value or 0)


def _compile_members(record: Any) -> dict[str, Callable[[Structure], Any]]:
    readers = {}
    for name, hint in get_type_hints(record, include_extras=True).items():
        _, expression, known = _member(name, hint)
        readers[name] = eval("lambda raw: " + expression.format("raw." + name, "known"), {"known": known})
    return readers


_member_readers: Callable[[Any], dict[str, Callable[[Structure], Any]]] = functools.cache(_compile_members)


class LazyRecord:
    """A dataclass that keeps its handle, and converts a member when it is first read."""

    __slots__ = ("_handle", "_raw")

    if TYPE_CHECKING:  # at run time these would count as members, and with __getattr__ a misspelt member would pass
        _handle: Handle
        _raw: Structure
    else:

        def __getattr__(self, name: str) -> Any:
            reader = _member_readers(type(self)).get(name)
            if reader is None:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, reader(self._raw))

    def __reduce__(self) -> Any:
        return type(self), tuple(getattr(self, name) for name in _member_readers(type(self)))


Lazy = TypeVar("Lazy", bound=LazyRecord)


def read_lazily(record: type[Lazy], handle: Handle) -> Lazy:
    result = record.__new__(record)
    result._handle = handle
    result._raw = layout(record).structure.from_address(handle._as_parameter_.value or 0)
    return result


def lister(name: str, record: type[T]) -> Callable[[Handle], list[T]]:
    """From the function that gives a handle's item at an index, and NULL past the end, one that gives them all."""
    item = function(name, c_char_p if record is str else c_void_p, HANDLE, c_size_t)

    def items(handle: Handle) -> list[T]:
        found = iter(map(item, itertools.repeat(handle._as_parameter_), itertools.count()).__next__, None)
        convert: Callable[[Any], Any] = decode if record is str else layout(record).at
        return list(map(convert, found))

    return items


class _LazyList(Sequence[T]):
    """Keeps the handle, and converts an item each time that it is read. It compares and pickles as a list."""

    def __init__(self, handle: Handle, count: int, item: Callable[..., int], record: type[T]) -> None:
        self._handle, self._indexes, self._item, self._record = handle, range(count), item, record

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in self._indexes[index]]
        return layout(self._record).at(self._item(self._handle, self._indexes[index]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, _LazyList)) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} of {self._record.__name__}>"

    def __reduce__(self) -> Any:
        return list, (list(self),)


def lazy_lister(name: str, record: type[T]) -> Callable[[Handle], Sequence[T]]:
    """As lister, for items that may be too many to convert at once. sbgen_NAME_count gives their number."""
    item = function(name, c_void_p, HANDLE, c_size_t)
    count = function(name + "_count", c_size_t, HANDLE)
    return lambda handle: _LazyList(handle, count(handle), item, record)
