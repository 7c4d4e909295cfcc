"""The controls that answer prompts."""

from collections.abc import Iterator

from foefolio.engine.fights import answers, prompts
from foefolio.engine.fights.forms import FACES, Control, Field
from foefolio.engine.fights.play import Play
from foefolio.engine.fights.state import Prompt


def controls(play: Play) -> Iterator[tuple[str, Control]]:
    for prompt in play.state.prompts:
        yield from ((prompt.id, each) for each in controls_for(play, prompt))
    for key, rule in play.setup.prompts.items():
        for unit in (play.state.gm, *play.state.everyone()) if answers.is_at_will(play, rule) else ():
            if prompts.concerns(play, rule, unit):
                action, fields = (
                    {"do": "bring_up", "rule": key, "unit": unit.id},
                    [] if rule.roll else [FACES],
                )
                yield unit.id or "gm", Control(rule.name, action, fields=fields, verb="Apply", minor=True)


def controls_for(play: Play, prompt: Prompt) -> Iterator[Control]:
    rule, answer = prompts.rule_of(play, prompt), {"do": "answer", "prompt": prompt.id}
    if prompt.rolled:
        yield from _overturn_controls(play, prompt)
    elif prompt.is_question:
        yield from (Control("Yes", {**answer, "yes": True}), Control("No", answer))
    elif rule.roll:
        yield from _roll_controls(play, prompt)
        yield Control("Skip", answer, minor=True)
    elif rule.asks:
        yield (apply := Control("Apply", {**answer, "yes": True}, primary=True))
        yield from (_with_real_dice(apply), Control("Skip", answer, minor=True))
    else:
        yield Control("Done", answer)


def _overturn_controls(play: Play, prompt: Prompt) -> Iterator[Control]:
    action = {"do": "overturn", "prompt": prompt.id}
    if rule := answers.overturn_for(play, prompt, play.state.holder(prompt.units[0]), prompt.rolled):
        yield Control(f"{rule.becomes}, for 1 {play.setup.label_of(rule.spend)}", {**action, "yes": True})
    yield Control(f"{prompt.rolled} stands", action)


def _with_real_dice(control: Control, *fields: Field) -> Control:
    return Control("Real dice", control.action, fields=[FACES, *fields], verb="Use these")


def _roll_controls(play: Play, prompt: Prompt) -> Iterator[Control]:
    rule, giving = prompts.rule_of(play, prompt), {"do": "give_outcome", "prompt": prompt.id}
    roll = play.game.rolls[rule.roll]
    main, outcomes = roll.inputs.get(roll.main_input or ""), [name for name, _ in roll.outcomes]
    if can_roll := any(answers.inputs_for(play, prompt, unit)[0] is not None for unit in prompt.units):
        yield (rolling := Control("Roll", {"do": "roll_prompt", "prompt": prompt.id}, primary=True))
        other = [Field("value", f"{main.label}, if another")] if main and main.type == "number" else []
        yield _with_real_dice(rolling, *other)
    if len(prompt.units) == 1 or rule.together:
        yield from (Control(name, {**giving, "outcome": name}, minor=can_roll) for name in outcomes)
    elif outcomes:
        choices = [*((name, name) for name in outcomes), ("", "Not yet")]
        names = {unit: play.state.name_of(unit) for unit in prompt.units}
        fields = [
            Field(f"outcomes.{u}", name, "choice", outcomes[0], choices=choices) for u, name in names.items()
        ]
        yield Control("Enter results", giving, fields=fields, verb="Apply")
