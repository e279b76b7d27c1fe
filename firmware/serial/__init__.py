"""The serial port: bytes to lines to commands; replies and events."""
