import json

import pytest

from foefolio.engine.requests.dispatch import Dispatcher
from foefolio.game_file.registry import Games

RULES = ["foefolio.systems.opposition.rules", "foefolio.systems.draw_steel.rules"]


@pytest.fixture(scope="session")
def dispatcher():
    declared = {game: Games()[game].declared for game in ("opposition", "draw-steel")}
    dispatcher = Dispatcher.for_rules(RULES).with_games(declared.get)
    for game in declared:
        dispatcher.operation(f"{game}.step")
    return dispatcher


@pytest.fixture(scope="session")
def ask(dispatcher):
    """Send a request as JSON, as the browser does, and expect an answer."""

    def send(op, /, **fields):
        answer = json.loads(dispatcher.answer_json(json.dumps({"op": op, **fields})))
        assert answer["ok"], answer
        return answer

    return send


@pytest.fixture(scope="session")
def refusal(dispatcher):
    def send(op, /, **fields):
        answer = dispatcher.answer({"op": op, **fields})
        assert answer["ok"] is False, answer
        return answer

    return send


@pytest.fixture
def built_in_games(monkeypatch):
    """Leave out whatever other games are installed."""
    monkeypatch.setattr("foefolio.game_file.registry.Games.rules", lambda games: RULES)
