"""Puts the other rooms together, and starts, runs and stops them."""
