# Spinglass firmware. USB starts only after this file, so it does little and cannot fail.
try:
    import sys

    sys.path.append(sys.path.pop(0))  # or the folder of loose files would hide the whole package
    from firmware import loose

    loose.find()
    with loose.Importing():
        from firmware.drivers import safety

    safety.make_safe()
except Exception:
    pass
