"""The base of the public results."""

from typing import NoReturn, Self, dataclass_transform


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Immutable fields, read by name.

    Not a tuple, whose length and order users would come to rely on, and not a dataclass, whose
    module takes longer to load than a million rounds take to tally.
    """

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def _replace(self, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
