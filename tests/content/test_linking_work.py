"""The work of checking grows with the site and no faster. It is counted in calls."""

import cProfile
import pstats
import random

import pytest

from foefolio.content.linking import names
from foefolio.content.linking.names import Named, NameIndex, UnresolvedError
from support import sites

PAGES = {
    "names": lambda n: {f"p{n}.md": f"# Marsh keep {n}\n\n[[Marsh kepe {n}]]"},
    "paths": lambda n: {f"p{n}.md": f"[a](maps/keep{n}.pgn)", f"maps/keep{n}.png": ""},
    "embeds": lambda n: {f"p{n}.md": f"![[nobody {n}]]\n\n![[keep{n}.png]]"},
    "near namesakes": lambda n: {f"f{n}/boss.md": "# Boss\n\n[[boss]]"},
    "tied namesakes": lambda n: {f"f{n}/boss.md": "# Boss", f"g{n}/a.md": "[[boss]]"},
}


def compiled(folder, case, size):
    files = {name: text for n in range(size) for name, text in PAGES[case](n).items()}
    sites.write(folder / "content", files)
    with cProfile.Profile() as profile:
        catalog = sites.compile_files(folder, {})
    return catalog, pstats.Stats(profile).total_calls


@pytest.mark.slow
@pytest.mark.parametrize("case", PAGES)
def test_four_times_the_links_take_four_times_the_work(tmp_path, case):
    compiled(tmp_path, case, 1)
    (_, few), (catalog, many) = (compiled(tmp_path, case, size) for size in (100, 400))
    assert len(catalog.problems) == {"near namesakes": 0, "embeds": 800}.get(case, 400)
    assert many < 4.6 * few


@pytest.mark.parametrize(("case", "meant"), [("names", "Marsh keep {}"), ("paths", "maps/keep{}.png")])
def test_each_of_many_slips_has_its_own_suggestion(tmp_path, case, meant):
    mends = {it.file: it.mend.partition(" To build")[0] for it in compiled(tmp_path, case, 200)[0].problems}
    assert mends == {f"content/p{n}.md": f"Did you mean `{meant.format(n)}`?" for n in range(200)}


def test_the_nearest_namesake_is_the_one_that_ranking_all_of_them_gives():
    rng = random.Random(1)

    def folders():
        return rng.choices("abc", k=rng.randrange(4))

    for _ in range(500):
        ids = sorted(
            {"/".join([*folders(), rng.choice(["imp", "x", "y"])]) for _ in range(rng.randint(1, 25))}
        )
        items = [Named(each, rng.choice(["Imp", "Imp!"]), each) for each in ids]
        folder = "/".join(folders())
        ranks = {item.id: names._rank(item, "imp", folder) for item in items}
        nearest = [each for each in ids if ranks[each] == min(ranks.values())]
        if len(nearest) == 1:
            assert NameIndex(items).find("imp", folder) == nearest[0]
        else:
            with pytest.raises(UnresolvedError) as raised:
                NameIndex(items).find("imp", folder)
            assert raised.value.cause.split("`")[3::2] == nearest[:6]
