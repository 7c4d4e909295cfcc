"""A fight played many times by the tracker's own steps. docs/fight-engine.md describes it.

    options ─→ trials ─→ profiles ─→ tactics ─→ playing ─→ tallies ─→ report

Every choice is made with whole numbers, so that each version of Python makes the same one.
"""
