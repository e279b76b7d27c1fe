"""What is kept in flash: settings, the saved game and decks."""
