"""The form in which sheets and saved fights hold a creature."""

from foefolio.systems.draw_steel.rules.fight.sheets import read_monster, write_monster


def test_a_copy_that_is_read_into_the_model_is_written_back_the_same(brazier, chandlery):
    cast = [*brazier.cast, *chandlery.cast]
    assert {"terrain", "benefit", "weaknesses"} <= {key for each in cast for key in each}
    assert [write_monster(read_monster(each, "cast").creature) for each in cast] == cast
