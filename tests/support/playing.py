"""Playing a fight through the engine's requests, with no browser."""

import json

from foefolio.content.compiler import compile_content
from foefolio.content.project import Project
from foefolio.content.reading.files import Texts
from foefolio.game_file.registry import Games
from foefolio.site.data.indexes import sheet_of

ENGINE = Games().engine()


def send(request, engine=ENGINE):
    return json.loads(engine.answer_json(json.dumps(request)))


class Shelf:
    def __init__(self, catalog, engine=ENGINE):
        self.catalog, self.engine = catalog, engine

    def sheet(self, name):
        return json.loads(json.dumps(sheet_of(self.catalog.find_entry(name, ""), self.catalog)))

    def start(self, encounter):
        sheet = self.sheet(encounter)
        return Playing(sheet["system"], sheet["cast"], sheet["plan"], self.engine)

    def between(self, heroes, *foes, roster=None):
        """A foe that is named twice is there twice."""
        sheets = {name: self.sheet(name) for name in (*heroes, *foes)}
        members = [{"creature": sheets[name]["route"]} for name in foes]
        plan = {"heroes": [sheets[name]["route"] for name in heroes], "groups": [{"members": members}]}
        cast = [each["fight"] for each in sheets.values()]
        return Playing(sheets[foes[0]]["system"], cast, plan, self.engine, roster)

    def against(self, name, count=1, **party):
        sheet = self.sheet(name)
        plan = {"party": party, "groups": [{"members": [{"creature": sheet["route"], "count": count}]}]}
        return Playing(sheet["system"], [sheet["fight"]], plan, self.engine)


class Playing:
    def __init__(self, game, cast, plan, engine=ENGINE, roster=None):
        self.op, self.cast, self.engine = f"{game}.fight", cast, engine
        self._accept(send({"op": self.op, "cast": cast, "plan": plan, "roster": roster}, engine))

    def attempt(self, action):
        answer = send({"op": self.op, "cast": self.cast, "state": self.state, "action": action}, self.engine)
        if answer["ok"]:
            self._accept(answer)
        return answer

    def do(self, name, /, **fields):
        answer = self.attempt({"do": name, **fields})
        assert answer["ok"], answer
        return answer["entry"]["steps"]

    def refused(self, name, /, **fields):
        return self.attempt({"do": name, **fields})["error"]

    def hit(self, unit, amount, do="damage", **fields):
        own = {key: fields.pop(key) for key in ("minions", "spend", "options") if key in fields}
        return self.do(do, amount=amount, targets=[{"id": unit, **own}], **fields)

    def control(self, unit, label):
        return next(each for each in self.card(unit)["controls"] if each["label"] == label)

    def ability(self, unit, name):
        """The fields of the action that uses it."""
        return {key: value for key, value in self.control(unit, name)["action"].items() if key != "do"}

    def answer(self, label, **fields):
        """Presses a button of the first prompt."""
        first = next(prompt for prompt in self.screen["prompts"] if prompt["id"] != "opening")
        action = {**next(each["action"] for each in first["controls"] if each["label"] == label), **fields}
        return self.do(action.pop("do"), **action)

    def choices(self):
        request = {"op": self.op.replace(".fight", ".choices"), "cast": self.cast, "state": self.state}
        return send(request, self.engine)["choices"]

    def set_malice(self, malice):
        self.do("set_counters", now={"malice": malice})

    def buy(self, unit, name, **fields):
        return self.do("buy", unit=unit, name=name, **fields)

    def use(self, unit, name, *targets, **fields):
        aims = [{"id": each} if isinstance(each, str) else each for each in targets]
        return self.do("use", **self.ability(unit, name), targets=aims, **fields)

    def card(self, unit):
        return next(card for panel in self.panels for card in panel.get("cards", ()) if card["id"] == unit)

    def figures(self, unit=None):
        return dict((self.card(unit) if unit else self.screen)["figures"])

    def tags(self, unit):
        return self.card(unit).get("tags", [])

    @property
    def panels(self):
        return self.screen["panels"]

    @property
    def prompts(self):
        return [prompt["title"] for prompt in self.screen["prompts"] if prompt["id"] != "opening"]

    def _accept(self, answer):
        assert answer["ok"], answer
        self.state, self.screen, self.entry = answer["state"], answer["screen"], answer["entry"]
        self.roster = answer["roster"]


def controls_of(screen):
    yield from filter(None, (screen["advance"], screen["join"], *screen.get("more", ())))
    for panel in (*screen["prompts"], *screen["panels"]):
        for holder in (panel, *panel.get("cards", ())):
            yield from filter(None, (holder.get("turn"), *holder.get("controls", ())))


def shelf_of(folder, texts):
    """With the folder's own games."""
    games = Games(folder)
    return Shelf(compile_content(Project(folder, games=games), Texts(texts)), games.engine())
