"""Reads a round that is a JSON object, by its keys."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from evaluator.batch.counts import SKIP_BAD
from evaluator.batch.options import Options
from evaluator.batch.syntax import messages
from evaluator.batch.syntax.grammar import cards_in, count_cards, is_only_cards
from evaluator.batch.syntax.layout import Key, Layout, Table
from evaluator.batch.syntax.names import Name, name_of_field, owners_in
from evaluator.batch.syntax.tables import by_named_fields
from evaluator.errors import InputError, quoted

_DECODER = json.JSONDecoder(object_pairs_hook=tuple)  # unlike a dict, this keeps a repeated key


class Field(NamedTuple):
    """A value that is not an object or a list of objects."""

    path: tuple[str, ...]  # its keys, from the outermost
    text: str


def json_fields(row: str) -> list[Field]:
    """The fields of the row's JSON object. There are none unless all its cards are in one."""
    start = row.find("{")
    if start < 0:
        return []
    try:
        pairs, end = _DECODER.raw_decode(row, start)
        fields = list(_fields_in(pairs, ()))
    except (ValueError, RecursionError):
        return []
    after = row[end:].partition("#")[0]
    return [] if count_cards(row[:start]) or count_cards(after) else fields


def _fields_in(value: Any, path: tuple[str, ...]) -> Iterator[Field]:
    if isinstance(value, tuple):
        for key, item in value:
            yield from _fields_in(item, (*path, key))
    elif isinstance(value, list) and any(isinstance(item, tuple) for item in value):
        for item in value:
            yield from _fields_in(item, path)
    else:
        yield Field(path, json.dumps(value, ensure_ascii=False))


def table_of(fields: list[Field], options: Options) -> Table:
    """The fields as a row under a header. A value with other words in it holds no cards."""
    names = []
    sizes = []
    for field in fields:
        owner = _name_in(field.path, options)
        names.append(owner.text if owner else ".".join(field.path))
        name = name_of_field(field.path[-1], options)
        is_hand = (name and not name.is_vague) or is_only_cards(field.text)
        sizes.append(count_cards(field.text) if is_hand else 0)
    return Table(None, "", tuple(names), tuple(sizes))


def by_named_keys(fields: list[Field], options: Options) -> Layout | None:
    """The layout in which the keys that are names hold a round."""
    layout = by_named_fields(table_of(fields, options), options)
    if not layout or not layout.table:
        return None
    return layout._replace(table=None, keys=keys_of(layout.table, fields))


def keys_of(table: Table, fields: list[Field]) -> tuple[Key, ...]:
    kept = (index for index, size in enumerate(table.sizes) if size and index not in table.ignored)
    return tuple(Key(fields[index].path, table.sizes[index]) for index in kept)


def cards_under_keys(fields: list[Field], keys: tuple[Key, ...], options: Options) -> str:
    """Checks that each key holds its own cards, and returns them as a line with labels."""
    paths = {key.path for key in keys}
    are_names = all(_name_in(path, options) for path in paths)
    hints = [SKIP_BAD] if are_names else [messages.by_seat(options), SKIP_BAD]
    with_cards = [field for field in fields if count_cards(field.text)]
    unread = [field for field in with_cards if field.path in paths]
    parts = []
    for key in keys:
        field = next((field for field in unread if field.path == key.path), Field(key.path, ""))
        if cause := messages.wrong_field(field.text, ".".join(key.path), key.size):
            raise InputError(cause, hints=hints)
        unread.remove(field)
        parts.append(f"{': '.join(key.path)}: {field.text}")
    text = ", ".join(parts)

    others = [each for each in with_cards if each.path not in paths and is_only_cards(each.text)]
    extra = unread + [each for each in others if _is_for_no_one(each, options)]
    if not are_names and _has_another_hand(others, text, options):
        extra += others
    if extra:
        cause = f"{quoted('.'.join(extra[0].path))} has cards beyond those of the round"
        raise InputError(cause, hints=[SKIP_BAD])
    return text


def _name_in(path: tuple[str, ...], options: Options) -> Name | None:
    """The innermost of the keys that is a name."""
    return next(filter(None, (name_of_field(key, options) for key in reversed(path))), None)


def _is_for_no_one(field: Field, options: Options) -> bool:
    """Whether it is named for a player or a board that this game lacks."""
    name = _name_in(field.path, options)
    return name is not None and name.owner not in owners_in(options)


def _has_another_hand(others: list[Field], round_text: str, options: Options) -> bool:
    """Whether they may be a further player's cards, and not a copy of some of the round's."""
    cards = [card for field in others for card in cards_in(field.text)]
    return len(cards) >= options.rules.own and not set(cards) <= set(cards_in(round_text))
