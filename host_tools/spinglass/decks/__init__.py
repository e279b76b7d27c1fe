"""Decks of cards: reading, checking, packing and uploading. See docs/decks.md."""
