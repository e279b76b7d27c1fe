"""The modes and their toolkit. Pure: no machine, clock or I/O. Time and chance are passed in."""
