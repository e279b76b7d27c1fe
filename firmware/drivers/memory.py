"""Copying without allocating."""


class _Slices:
    def __getitem__(self, index: slice) -> slice:
        return index


# `target[:] = source` makes a slice on the heap each time; `target[WHOLE] = source` does not.
WHOLE = _Slices()[:]
