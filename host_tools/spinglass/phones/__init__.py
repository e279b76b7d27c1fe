"""Phones as seats: their pages, the read-only TV page, and the one port that opens to them."""
