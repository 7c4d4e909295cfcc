"""Playing a fight through the engine's requests, with no browser."""

import json

from foefolio.engine.dispatch import Dispatcher
from foefolio.site.data.indexes import sheet_of

ENGINE = Dispatcher.for_rules(["foefolio.systems.opposition.rules", "foefolio.systems.draw_steel.rules"])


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

    def against(self, name, count=1, **party):
        sheet = self.sheet(name)
        plan = {"party": party, "groups": [{"members": [{"creature": sheet["route"], "count": count}]}]}
        return Playing(sheet["system"], [sheet["fight"]], plan, self.engine)


class Playing:
    def __init__(self, game, cast, plan, engine=ENGINE):
        self.op, self.cast, self.engine = f"{game}.fight", cast, engine
        self._accept(send({"op": self.op, "cast": cast, "plan": plan}, engine))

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
        own = {key: fields.pop(key) for key in ("minions", "defend") if key in fields}
        return self.do(do, amount=amount, targets=[{"id": unit, **own}], **fields)

    def ability(self, unit, name):
        route = next(foe["creature"] for foe in self.state["foes"] if foe["id"] == unit)
        features = next(sheet for sheet in self.cast if sheet["route"] == route)["features"]
        return {"unit": unit, "feature": [feature["name"] for feature in features].index(name)}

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
        return [prompt["title"] for prompt in self.screen["prompts"] if prompt["id"] != "first"]

    def _accept(self, answer):
        assert answer["ok"], answer
        self.state, self.screen, self.entry = answer["state"], answer["screen"], answer["entry"]


def controls_of(screen):
    for panel in (*screen["prompts"], *screen["panels"]):
        for holder in (panel, *panel.get("cards", ())):
            yield from (*holder.get("buttons", ()), *holder.get("controls", ()))


def filled_in(control, screen, random):
    """The action of a control whose form someone has filled in at random."""
    action = {**control["action"], "seed": random.randrange(1000)}
    for field in control.get("fields", ()):
        if field.get("type") == "targets":
            action["targets"] = [{"id": random.choice(screen["targets"])[0]}]
        elif field.get("type") == "choice":
            outer, _, inner = field["name"].partition(".")
            chosen = random.choice(field["choices"])[0]
            action[outer] = {**action.get(outer, {}), inner: chosen} if inner else chosen or None
        elif "value" in field and "." not in field["name"]:
            action[field["name"]] = field["value"]
    return action
