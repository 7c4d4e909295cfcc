"""What a game extends the one fight with. The browser has it."""

from foefolio.engine.fights.actions import Actions, known
from foefolio.engine.fights.builder import EDIT_FIELDS as MEMBER_FIELDS
from foefolio.engine.fights.builder import EDITS as PLAN_EDITS
from foefolio.engine.fights.builder import Builder
from foefolio.engine.fights.builder import add as add_member
from foefolio.engine.fights.builder import edit as edit_member
from foefolio.engine.fights.choices.abilities import action_control, targets_field
from foefolio.engine.fights.conditions import end as end_condition
from foefolio.engine.fights.counters import change as change_counter
from foefolio.engine.fights.counters import fall as take_out
from foefolio.engine.fights.counts import MAX_COUNT, even_shares
from foefolio.engine.fights.damage import befall, land
from foefolio.engine.fights.events import ActionGained, DamageDealt, Fell, HealthChanged, Noted, Rolled
from foefolio.engine.fights.forms import FACES, Budget, Card, Control, Field, Panel, filled
from foefolio.engine.fights.game import Game, thrown
from foefolio.engine.fights.hits import (
    AMOUNTS,
    HEAL_FIELDS,
    HIT_FIELDS,
    Aim,
    aims_reader,
    announce_hit,
    targets_of,
)
from foefolio.engine.fights.hits import heal as heal_targets
from foefolio.engine.fights.joining import LEFT, party_of
from foefolio.engine.fights.joining import enter as enter_fight
from foefolio.engine.fights.order import waiting as yet_to_act
from foefolio.engine.fights.plans import Plan, PlannedGroup, PlannedMember
from foefolio.engine.fights.play import Extension, Play, Reward
from foefolio.engine.fights.prompts import add as add_prompt
from foefolio.engine.fights.records import keyed, plain, reader_of
from foefolio.engine.fights.scopes import conditions_of, may_have
from foefolio.engine.fights.setup import DEFEATED
from foefolio.engine.fights.sheets import VERSION, Action, Cast, Fact, Sheet, Way, in_pieces
from foefolio.engine.fights.state import MAX_FOES, Blow, Combatant, Condition, Part, Prompt, Result, numbered
from foefolio.engine.fights.usage import Aimed, Usage
from foefolio.engine.fights.using import WAY, objection
from foefolio.engine.fights.using import acting as using_action
from foefolio.engine.fights.wording import about

__all__ = [
    "AMOUNTS",
    "DEFEATED",
    "FACES",
    "HEAL_FIELDS",
    "HIT_FIELDS",
    "LEFT",
    "MAX_COUNT",
    "MAX_FOES",
    "MEMBER_FIELDS",
    "PLAN_EDITS",
    "VERSION",
    "WAY",
    "Action",
    "ActionGained",
    "Actions",
    "Aim",
    "Aimed",
    "Blow",
    "Budget",
    "Builder",
    "Card",
    "Cast",
    "Combatant",
    "Condition",
    "Control",
    "DamageDealt",
    "Extension",
    "Fact",
    "Fell",
    "Field",
    "Game",
    "HealthChanged",
    "Noted",
    "Panel",
    "Part",
    "Plan",
    "PlannedGroup",
    "PlannedMember",
    "Play",
    "Prompt",
    "Result",
    "Reward",
    "Rolled",
    "Sheet",
    "Usage",
    "Way",
    "about",
    "action_control",
    "add_member",
    "add_prompt",
    "aims_reader",
    "announce_hit",
    "befall",
    "change_counter",
    "conditions_of",
    "edit_member",
    "end_condition",
    "enter_fight",
    "even_shares",
    "filled",
    "heal_targets",
    "in_pieces",
    "keyed",
    "known",
    "land",
    "may_have",
    "numbered",
    "objection",
    "party_of",
    "plain",
    "reader_of",
    "take_out",
    "targets_field",
    "targets_of",
    "thrown",
    "using_action",
    "yet_to_act",
]
