# Spinglass firmware. Hold UNDO at power-up for safe mode; Ctrl-C gives the prompt.
from firmware import loose

with loose.Importing():
    from firmware.system import supervisor

supervisor.run()
