"""What the fingers or the pen did in an evemu recording, worked out without libinput."""
import math
from collections.abc import Iterator
from dataclasses import dataclass

from evemu import BTN_LEFT, BTN_TOUCH, EV_ABS, EV_KEY, EV_SYN, MT_ID, MT_SLOT, MT_X, MT_Y, X, Y, Event
from picture import Point

SYN_REPORT, SYN_MT_REPORT = 0, 2
BTN_TOOL_RUBBER = 0x141
LEAP = 0.4  # of the screen
LONGEST_PAUSE_S = 0.05

Axes = dict[int, int]
Touches = dict[int, tuple[int, int]]  # each contact's place, by a number that it keeps while it is down


def with_slots(events: list[Event]) -> Iterator[Touches]:
    slots: dict[int, Axes] = {0: {}}
    current = slots[0]
    for kind, code, value in events:
        if (kind, code) == (EV_ABS, MT_SLOT):
            current = slots.setdefault(value, {})
        elif kind == EV_ABS:
            current[code] = value
        elif kind == EV_SYN:
            yield {axes[MT_ID]: (axes[MT_X], axes[MT_Y]) for axes in slots.values()
                   if axes.get(MT_ID, -1) >= 0}


def without_slots(events: list[Event]) -> Iterator[Touches]:
    axes: Axes = {}
    touches: Touches = {}
    for kind, code, value in events:
        if kind == EV_ABS:
            axes[code] = value
        elif (kind, code) == (EV_SYN, SYN_MT_REPORT) and MT_X in axes:
            touches[len(touches)] = axes.pop(MT_X), axes.pop(MT_Y)
        elif (kind, code) == (EV_SYN, SYN_REPORT):
            yield touches
            touches = {}


def with_one_contact(events: list[Event]) -> Iterator[Touches]:
    """An eraser's contact has the number -1."""
    state: dict[tuple[int, int], int] = {}
    for kind, code, value in events:
        state[kind, code] = value
        if kind == EV_SYN:
            is_down = state.get((EV_KEY, BTN_TOUCH)) or state.get((EV_KEY, BTN_LEFT))
            number = -state.get((EV_KEY, BTN_TOOL_RUBBER), 0)
            yield {number: (state[EV_ABS, X], state[EV_ABS, Y])} if is_down else {}


@dataclass(frozen=True)
class Stroke:
    points: list[Point]
    leaves_ink: bool


class Recording:
    def __init__(self, text: str) -> None:
        rows = [row.split() for row in text.splitlines()]
        self.description = "".join(row + "\n" for row in text.splitlines() if not row.startswith("E:"))
        self.ranges = {int(row[1], 16): (int(row[2]), int(row[3])) for row in rows if row[:1] == ["A:"]}
        self.times_s = [float(row[1]) for row in rows if row[:1] == ["E:"]]
        self.events = [(int(row[2], 16), int(row[3], 16), int(row[4])) for row in rows if row[:1] == ["E:"]]

    def script(self) -> str:
        """At the recorded pace, less the pauses."""
        time_s, rows = 1.0, []
        times_before_s = self.times_s[:1] + self.times_s
        for before_s, now_s, (kind, code, value) in zip(times_before_s, self.times_s, self.events):
            time_s += min(now_s - before_s, LONGEST_PAUSE_S)
            rows.append(f"E: {time_s:.6f} {kind:04x} {code:04x} {value}\n")
        return "".join(rows)

    def on_screen(self, place: tuple[int, int]) -> Point:
        codes = (MT_X, MT_Y) if MT_X in self.ranges else (X, Y)
        (left, right), (top, bottom) = (self.ranges[code] for code in codes)
        return (place[0] - left) / (right - left), (place[1] - top) / (bottom - top)

    def strokes(self) -> list[Stroke]:
        follow = (with_slots if MT_SLOT in self.ranges
                  else without_slots if MT_X in self.ranges else with_one_contact)
        strokes: list[Stroke] = []
        down: dict[int, Stroke] = {}
        for touches in follow(self.events):
            down = {number: down.get(number) or Stroke([], number >= 0) for number in touches}
            for number, place in touches.items():
                if not down[number].points:
                    strokes.append(down[number])
                down[number].points.append(self.on_screen(place))
        return strokes

    def steps(self) -> list[tuple[Point, Point]]:
        return [step for stroke in self.strokes() for step in zip(stroke.points, stroke.points[1:])]

    def leaps(self) -> int:
        """How often a slot passes to a finger far away, which begins a new stroke."""
        return sum(math.dist(*step) > LEAP for step in self.steps()) if MT_SLOT in self.ranges else 0

    def points(self) -> list[Point]:
        return list(dict.fromkeys(point for stroke in self.strokes() for point in stroke.points))
