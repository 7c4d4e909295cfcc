"""Forecasting a fight that `Playing` has begun."""

from support.playing import send


def ask(fight, request="forecast", **fields):
    op = fight.op.replace(".fight", f".{request}")
    return send({"op": op, "cast": fight.cast, "state": fight.state, **fields}, fight.engine)


def report(fight, **fields):
    answer = ask(fight, **fields)
    assert answer["ok"], answer
    return answer["report"]


def played(fight, number=1, **fields):
    answer = ask(fight, "forecast_fight", number=number, **fields)
    assert answer["ok"], answer
    return answer


def titles(fight, number=1, **fields):
    return [entry["title"] for entry in played(fight, number, **fields)["log"]]


def in_round(lines, round):
    marks = [0, *(at for at, line in enumerate(lines) if line.startswith("Round ")), len(lines)]
    return lines[marks[round - 1] : marks[round]]


def uses(lines, name):
    """`Bite on Ada: hit`, for each action of theirs."""
    return [line.partition(" uses ")[2] for line in lines if line.startswith(f"{name} uses ")]
