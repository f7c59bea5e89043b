"""Which card of a line is whose: left to right, or as the header and the first round have it."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from evaluator.batch.syntax.grammar import cards_in, hand_edges
from evaluator.batch.syntax.header import BOARD, Column, Header
from evaluator.errors import FatalInputError, InputError, counted, quoted
from evaluator.kernel.files import MAX_FIELDS, KernelMapping
from evaluator.rules.games import Game

Sizes = dict[Column, int]  # the cards in each column, left to right

_WAY_OUT = "name the card columns, in the round's order, with --columns"


class ColumnMapping(NamedTuple):
    order: bytes  # for each card of a line, its place in the round
    edges: tuple[int, ...]  # after how many cards a hand or a column may end
    header: Header | None = None
    sizes: Sizes | None = None  # if lines are cut into the header's fields

    @property
    def reorders(self) -> bool:
        return self.order != bytes(range(len(self.order)))

    def card_text(self, line: str) -> str:
        """The line, less the fields that are not cards."""
        if not self.header or not self.sizes:
            return line
        fields, names = self.header.split(line), self.header.names
        held = Counter({field: len(cards_in(text)) for field, text in enumerate(fields)})
        wrong = [column.field for column, size in self.sizes.items() if held[column.field] != size]
        named = {column.field: size for column, size in self.sizes.items()}
        if not wrong:
            return " ".join(text for f, text in enumerate(fields) if f in named or f >= len(names))
        # A line of another shape is no row of this table, and its cards are read in the same order.
        short = len(fields) < len(names) and (len(fields) == 1 or (+held).keys() <= named.keys())
        if short or len(fields) > len(names) or not held.total():
            return line
        expected, name = counted(named[wrong[0]], "card"), quoted(names[wrong[0]])
        raise InputError(f"expected {expected} under {name}, found {held[wrong[0]]}")

    def for_kernel(self) -> KernelMapping | None:
        """None if the header has more fields than the kernel can count."""
        plain = KernelMapping(self.order, sum(1 << edge for edge in set(self.edges)))
        if not self.header or not self.sizes:
            return plain
        if (count := len(self.header.names)) > MAX_FIELDS:
            return None
        fields = bytes(column.field + 1 for column, size in self.sizes.items() for _ in range(size))
        ignored = bytes({*range(1, count + 1)} - {column.field + 1 for column in self.sizes})
        return KernelMapping(*plain[:2], count, ord(self.header.delimiter), fields, ignored)


class Seating(NamedTuple):
    """Works out layouts for one game and number of players."""

    game: Game
    players: int
    given: tuple[str, ...]  # the names of --columns

    @property
    def left_to_right(self) -> ColumnMapping:
        edges = hand_edges(self.game, self.players)
        return ColumnMapping(bytes(range(edges[-1])), edges)

    def layout(self, header: Header, line: str) -> ColumnMapping:
        """The layout of a file, if this line is its first round."""
        held = Counter(dict(enumerate(len(cards_in(text)) for text in header.split(line))))
        found = {column: held[column.field] for column in header.columns}
        beyond = sum(size for field, size in held.items() if field >= len(header.names))
        if not beyond and self._accounts(found):  # the usual case: the named fields decide
            return self._in_order(header, found)._replace(sizes=found)
        if header.is_prose and not self.given:
            return self.left_to_right
        by_name, lined_up = self._by_name(header), len(held) == len(header.names)
        if by_name and not lined_up:  # as "p2,p1" over ten fields: the names give only the order
            return self._in_order(header, by_name)
        if self.given:
            raise InputError(f"the named columns hold {sum(found.values())} cards: {self._needs()}")
        some_empty = any(found.values()) and not all(found.values())
        if by_name and some_empty and all(by_name.values()):
            return self._in_order(header, by_name)._replace(sizes=by_name)  # which refuses the line
        if held.total() == self.game.cards_in_round(self.players):
            if lined_up and self._misplaced(found, held):
                # Under a header that is sound, this may be just one bad line.
                refusal = InputError if by_name and len(found) == len(held) else FatalInputError
                raise refusal(f"the cards do not lie as the header names them: {_WAY_OUT}")
            if self._out_of_order(header):
                raise FatalInputError(
                    f"the header's names are not in the round's order: {_WAY_OUT}"
                )
        return self.left_to_right._replace(header=header)

    def check_left_to_right(self, line: str) -> None:
        """Refuses a first round whose fields show that the board comes first."""
        own, board = self.game.own, self.game.board
        for delimiter in ",;\t" if board and own != board else "":
            sizes = [len(cards_in(text)) for text in line.partition("#")[0].split(delimiter)]
            if [*filter(None, sizes)] in (s + [own] * self.players for s in ([board], [3, 1, 1])):
                raise FatalInputError(f"the fields put the board first: under a header, {_WAY_OUT}")

    def check_later(self, layout: ColumnMapping, later: Header) -> None:
        """Refuses a header below the first round, if it changes which card is whose."""
        first, by_name = layout.header, self._by_name(later)
        if (first and later.columns == first.columns) or (later.is_prose and not self.given):
            return
        skips_fields = first and layout.sizes and len(layout.sizes) < len(first.names)
        if by_name:
            changes = self._in_order(later, by_name).order != layout.order
        else:
            changes = layout.reorders or self._out_of_order(later)
        if changes or skips_fields or self.given:
            raise FatalInputError(
                "this header changes the order of the columns: split the file here"
            )

    def names_every_card(self, header: Header) -> bool:
        if self.given:
            return len(header.columns) == len(self.given)
        return not header.is_prose and self._by_name(header) is not None

    def _wanted(self) -> dict[int, int]:
        board = {BOARD: self.game.board} if self.game.board else {}
        return dict.fromkeys(range(self.players), self.game.own) | board

    def _needs(self) -> str:
        board = f", then {self.game.board} for the board" * bool(self.game.board)
        return f"expected {self.game.own} for each of {self.players} players{board}"

    def _accounts(self, sizes: Sizes) -> bool:
        """Whether the columns hold exactly a round's cards."""
        if self.given:  # a column may be part of a hand, or whole hands
            edges = hand_edges(self.game, self.players)
            cuts = [0, *accumulate(sizes[column] for column in sorted(sizes))]
            crossing = [{a, b} for a, b in pairwise(cuts) if any(a < edge < b for edge in edges)]
            return (
                all(sizes.values())
                and cuts[-1] == edges[-1]
                and all(c <= {*edges} for c in crossing)
            )
        totals: Counter[int] = Counter()
        for column, size in sizes.items():
            totals[column.owner] += size
        return +totals == self._wanted()

    def _by_name(self, header: Header) -> Sizes | None:
        """The sizes that the names alone imply, for lines that are not cut as the header is."""
        own, board, columns = self.game.own, self.game.board, sorted(header.columns)
        boards = [[board], [1] * board, [3, 1, 1]] if board else [[]]
        if self.given:
            groups = [(columns, [h * self.players + b for h in ([own], [1] * own) for b in boards])]
        else:
            groups = [
                (
                    [c for c in columns if c.owner == owner],
                    boards if owner == BOARD else [[own], [1] * own],
                )
                for owner in self._wanted()
            ]
        sizes = dict.fromkeys(header.columns, 0)
        for group, ways in groups:
            if not (way := next((way for way in ways if len(way) == len(group)), None)):
                return None
            sizes.update(zip(group, way, strict=True))
        return sizes

    def _in_order(self, header: Header, sizes: Sizes) -> ColumnMapping:
        cards = [(column, nth) for column, size in sizes.items() for nth in range(size)]
        order = bytes(map(sorted(cards).index, cards))
        hand_starts = (at for at, place in enumerate(order) if place in self.left_to_right.edges)
        return ColumnMapping(
            order, tuple(sorted({*accumulate(sizes.values()), *hand_starts, 0})), header
        )

    def _misplaced(self, found: Sizes, held: Counter[int]) -> bool:
        """Whether a named column holds a card that, left to right, is somebody else's."""
        owners = [owner for owner, size in self._wanted().items() for _ in range(size)]
        starts = [0, *accumulate(held.values())]
        return any({*owners[starts[c.field] :][:size]} - {c.owner} for c, size in found.items())

    def _out_of_order(self, header: Header) -> bool:
        known = [column for column in header.columns if column.owner in self._wanted()]
        owners = [column.owner for column in known]
        board = [column.field for column in known if column.owner == BOARD]
        early_board = board and board[0] == 0 and board[-1] < len(header.names) - 1
        board_between = board and len(header.names) - len(board) == self.players > board[0]
        return owners != sorted(owners) or bool(early_board or board_between)
