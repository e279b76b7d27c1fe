"""Runs any mode. Pure, like the rules: time, chance and cards are passed in."""
