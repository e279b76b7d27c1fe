"""A chain of WS2812B (or, with a W in the order, SK6812) LEDs."""

from collections.abc import Sequence

from spinglass.sim.chips import ChipError

# What the newest, strictest revision of the WS2812B accepts.
ZERO_HIGH_NS = range(220, 381)
ONE_HIGH_NS = range(580, 1001)
LATCH_US = 280
LONGEST_GAP_NS = 6000  # within a frame; some LEDs latch after as little quiet as this
_ONE_FROM_NS = (ZERO_HIGH_NS.stop + ONE_HIGH_NS.start) // 2


def decode(highs_ns: Sequence[float]) -> tuple[bytes, int, int]:
    """A burst's bytes, from the lengths of its pulses; and its worst 0 and its worst 1."""
    if len(highs_ns) % 8:
        raise ChipError(f"WS2812: a burst of {len(highs_ns)} bits")
    bits = "".join("1" if high_ns >= _ONE_FROM_NS else "0" for high_ns in highs_ns)
    zero_ns = _worst({round(ns) for ns in highs_ns if ns < _ONE_FROM_NS}, ZERO_HIGH_NS)
    one_ns = _worst({round(ns) for ns in highs_ns if ns >= _ONE_FROM_NS}, ONE_HIGH_NS)
    return int(bits, 2).to_bytes(len(bits) // 8), zero_ns, one_ns


def _worst(measured_ns: set[int], allowed_ns: range) -> int:
    """The high time that is furthest from the middle of what is allowed."""
    middle_ns = (allowed_ns.start + allowed_ns.stop) // 2
    return max(measured_ns, key=lambda ns: abs(ns - middle_ns), default=middle_ns)


def check_timing(zero_high_ns: int, one_high_ns: int, longest_gap_ns: int = 0) -> None:
    if zero_high_ns not in ZERO_HIGH_NS or one_high_ns not in ONE_HIGH_NS:
        raise ChipError(f"WS2812: high times of {zero_high_ns} and {one_high_ns} ns")
    if longest_gap_ns >= LONGEST_GAP_NS:
        raise ChipError(f"WS2812: a gap of {longest_gap_ns} ns within a frame")


class Ws2812Chain:
    def __init__(self, count: int, order: str = "GRB") -> None:
        self.order = order
        self.latched = bytearray(count * len(order))
        self.frames = 0
        self._quiet_from_us = 0

    def receive(
        self, data: bytes, zero_high_ns: int, one_high_ns: int, start_us: int, end_us: int
    ) -> None:
        """Takes one burst. LEDs beyond its end keep their colour; spare bytes fall off the end."""
        check_timing(zero_high_ns, one_high_ns)
        if start_us < self._quiet_from_us:
            raise ChipError(f"WS2812: a frame began less than {LATCH_US} us after the last")
        self._quiet_from_us = end_us + LATCH_US
        whole = min(len(data) - len(data) % len(self.order), len(self.latched))
        self.latched[:whole] = data[:whole]
        self.frames += 1

    def colours(self) -> list[tuple[int, int, int]]:
        """Red, green and blue as an eye would see them, in chain order."""
        seen = []
        for start in range(0, len(self.latched), len(self.order)):
            led = dict(zip(self.order, self.latched[start:], strict=False))
            red, green, blue = (min(255, led[channel] + led.get("W", 0)) for channel in "RGB")
            seen.append((red, green, blue))
        return seen

    def current_ma(self) -> float:
        return len(self.latched) / len(self.order) + sum(self.latched) * 20 / 255
