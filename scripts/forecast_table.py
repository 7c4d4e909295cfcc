"""Sets the forecast beside a game's own difficulty, as the tables of docs/forecast.md.

    python scripts/forecast_table.py CONTENT_FOLDER GAME [ENCOUNTERS_IN_A_CELL] [FIGHTS]

Each encounter is a number of one creature from the folder, against the game's sample party. Those that the
game advises against are left out. A cell has the mean chance to win, and the lowest and highest.
Each encounter's own figures go to standard error.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from foefolio.authoring.forecasts import Matchup
from foefolio.cli.playing import play
from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.samples import sample_party
from foefolio.game_file.registry import Games
from foefolio.site.data.indexes import sheet_of

SIZES = {"One foe": (1,), "2 to 4 foes": (2, 3, 4), "6 to 16 foes": (6, 8, 12, 16)}
GROUPS = 4


def encounters(folder: Path, game: str) -> Iterator[tuple[str, str, Matchup]]:
    """Each with its difficulty and its size."""
    catalog = compile_content(Project(folder, games=Games()))
    party = sample_party(catalog, catalog.project.games[game])
    assert party, f"{game} has no sample party"
    for creature in (each for each in catalog.entries if each.system.id == game and each.role == "creature"):
        cast = [sheet_of(creature, catalog)["fight"], *party["cast"]]
        for size, count in ((size, count) for size, counts in SIZES.items() for count in counts):
            shares = filter(None, ((count + at) // GROUPS for at in range(GROUPS)))
            groups = [{"members": [{"creature": creature.route, "count": share}]} for share in shares]
            plan = {"name": f"{count} × {creature.name}", "groups": groups}
            fight = Matchup(
                creature, catalog, cast, plan | {key: party[key] for key in ("heroes", "party")}, True
            )
            budget = fight.ask("plan")["budget"]
            if not budget.get("advice"):
                yield dict(budget["figures"])["Difficulty"], size, fight


def main(folder: str, game: str, in_a_cell: str = "6", fights: str = "60") -> None:
    cells: dict[str, dict[str, list[Matchup]]] = defaultdict(lambda: defaultdict(list))
    for difficulty, size, fight in encounters(Path(folder), game):
        cells[difficulty][size].append(fight)
    rows = []
    for difficulty, by_size in cells.items():
        texts, fallen = [], []
        for size in SIZES:
            chances = []
            for fight in random.Random(0).sample(by_size[size], min(int(in_a_cell), len(by_size[size]))):
                report = play(fight, int(fights))["report"]
                if not report["caution"]:
                    chances.append(100 * report["wins"] / report["fights"])
                    fallen.append(sum(hero["fell"] for hero in report["heroes"]) / report["fights"])
                print(difficulty, fight.plan["name"], report["sentence"], sep=": ", file=sys.stderr)
            texts.append(f"{mean(chances):.0f}% ({min(chances):.0f}–{max(chances):.0f})" if chances else "")
        rows.append((mean(fallen), difficulty, texts))
    print("| Difficulty |", " | ".join(SIZES), "| Heroes who fall |\n|---|--:|--:|--:|--:|")
    for falls, difficulty, texts in sorted(rows):
        print(f"| {difficulty} |", " | ".join(texts), f"| {falls:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
