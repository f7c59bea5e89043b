"""A Record is as strict as the frozen dataclass that it stands for."""

import pytest

from evaluator.records import Record


class Pot(Record):
    chips: int
    winners: int = 1


def test_fields_come_by_position_by_name_or_by_default():
    assert Pot(7) == Pot(7, 1) == Pot(winners=1, chips=7) == Pot(2)._replace(chips=7)


@pytest.mark.parametrize("named", [{}, {"chps": 7}, {"chips": 7, "winers": 2}])
def test_a_missing_or_misspelled_field_is_refused(named):
    with pytest.raises(TypeError, match="Pot takes chips, winners"):
        Pot(**named)
