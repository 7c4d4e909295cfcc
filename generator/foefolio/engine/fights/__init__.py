"""The one fight, which every game configures. docs/fight-engine.md describes it.

    sheets and state ─→ choices ─→ steps ─→ state and events ─→ wording and screen

A hit goes from `requests` to `steps.step`, `hits.damage`, `damage.land` and `counters.change`. `wording` then
puts its events into the log.
"""
