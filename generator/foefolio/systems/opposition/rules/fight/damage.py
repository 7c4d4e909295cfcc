"""Damage to a foe, through immunity, Armor and Defense."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Protection:
    armor: int = 0
    defense: int | None = None
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hit:
    hp: int
    taken: int
    reminders: tuple[str, ...]
    steps: tuple[str, ...]

    @property
    def defeated(self) -> bool:
        return self.hp == 0


def take_hit(
    hp: int, amount: int, protection: Protection, damage_type: str | None = None, threat_spent: int = 0
) -> Hit:
    if damage_type in protection.immunities:
        return Hit(hp, 0, (), (f"Immune to {damage_type}: HP stays at {hp}",))
    # Ruling: Defense defaults to Armor, and each Threat spent subtracts it again, on top of Armor.
    defense = protection.armor if protection.defense is None else protection.defense
    net = amount - protection.armor - defense * threat_spent
    taken = max(net, 0)
    terms = f" − {protection.armor} Armor" if protection.armor else ""
    if threat_spent:
        terms += f" − {defense} Defense × {threat_spent} Threat"
    steps = [f"{amount} damage{terms}" + ((f" = {taken}" if net >= 0 else " leaves 0") if terms else "")]
    reminders: tuple[str, ...] = ()
    if damage_type in protection.vulnerabilities:
        # The game gives a vulnerability no number.
        reminders = (f"Vulnerable to {damage_type}: the GM decides what more it does",)
    left = max(hp - taken, 0)
    steps += [
        *reminders,
        f"HP: {hp} − {taken} = {left}" if left else f"HP: {hp} − {taken} leaves 0: defeated",
    ]
    return Hit(left, taken, reminders, tuple(steps))


def healed(hp: int, amount: int, maximum: int) -> tuple[int, tuple[str, ...]]:
    """The HP after healing, and the step that gives it."""
    after = min(hp + amount, maximum)
    result = "=" if after == hp + amount else "stops at the maximum of"
    return after, (f"HP: {hp} + {amount} {result} {after}",)
