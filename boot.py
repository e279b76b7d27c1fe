# Spinglass firmware. USB starts only after this file, so it does one thing and cannot fail.
try:
    from firmware.pack import Pack

    with Pack():
        from firmware.drivers import board

        board.make_safe()
except Exception:
    pass
