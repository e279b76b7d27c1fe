"""A prompt in; light, sand, pictures and sound out. Views change nothing, and know no mode."""
