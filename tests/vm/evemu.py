"""Input devices and gestures in evemu's text format, which the guest replays through uinput."""
from collections.abc import Iterable
from dataclasses import dataclass, field

from picture import Point

EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
BTN_LEFT, BTN_RIGHT, BTN_TOOL_PEN, BTN_TOUCH, BTN_STYLUS = 0x110, 0x111, 0x140, 0x14a, 0x14b
X, Y, PRESSURE, TILT_X, TILT_Y = 0x00, 0x01, 0x18, 0x1a, 0x1b
MT_SLOT, MT_MAJOR, MT_X, MT_Y, MT_ID, MT_PRESSURE = 0x2f, 0x30, 0x35, 0x36, 0x39, 0x3a
INPUT_PROP_DIRECT = 1

RANGE = 4000
UNITS_PER_MM = 8
REPORT_PERIOD_S = 0.02

Event = tuple[int, int, int]  # type, code, value
Report = list[Event]
Axis = tuple[int, int, int]  # minimum, maximum, resolution

POSITION: Axis = (0, RANGE, UNITS_PER_MM)
FORCE: Axis = (0, 1000, 0)
DEGREES: Axis = (-64, 63, 57)


def mask_lines(prefix: str, bits: Iterable[int]) -> list[str]:
    mask = sum(1 << bit for bit in bits)
    data = mask.to_bytes((mask.bit_length() // 64 + 1) * 8, "little")
    return [f"{prefix} {data[i:i + 8].hex(' ')}" for i in range(0, len(data), 8)]


@dataclass(frozen=True)
class Device:
    name: str
    keys: list[int]
    axes: dict[int, Axis] = field(default_factory=dict)
    relative_axes: list[int] = field(default_factory=list)
    is_on_screen: bool = True

    def description(self) -> str:
        codes = {EV_KEY: self.keys, EV_REL: self.relative_axes, EV_ABS: list(self.axes)}
        codes = {EV_SYN: [EV_SYN, *(kind for kind in codes if codes[kind])], **codes}
        lines = ["# EVEMU 1.3", f"N: {self.name}", "I: 0003 0001 0001 0001",
                 *mask_lines("P:", [INPUT_PROP_DIRECT] if self.is_on_screen else []),
                 *(line for kind in codes for line in mask_lines(f"B: {kind:02x}", codes[kind])),
                 *("A: {:02x} {} {} 0 0 {}".format(code, *axis) for code, axis in self.axes.items())]
        return "\n".join(lines) + "\n"


PLANE = {X: POSITION, Y: POSITION}
TABLE = Device("Test table", [BTN_TOUCH],
               {**PLANE, MT_SLOT: (0, 39, 0), MT_MAJOR: (0, RANGE, 0), MT_X: POSITION,
                MT_Y: POSITION, MT_ID: (0, 65535, 0), MT_PRESSURE: FORCE})
SINGLE_TOUCH = Device("Test resistive panel", [BTN_TOUCH], {**PLANE, PRESSURE: FORCE})
PEN = Device("Test pen", [BTN_TOOL_PEN, BTN_TOUCH, BTN_STYLUS],
             {**PLANE, PRESSURE: FORCE, TILT_X: DEGREES, TILT_Y: DEGREES})
ABSOLUTE_POINTER = Device("Test infrared frame", [BTN_LEFT, BTN_RIGHT], PLANE, is_on_screen=False)
MOUSE = Device("Test mouse", [BTN_LEFT, BTN_RIGHT], relative_axes=[X, Y], is_on_screen=False)


def script(reports: list[Report], period_s: float = REPORT_PERIOD_S) -> str:
    return "".join(f"E: {(i + 1) * period_s:.6f} {kind:04x} {code:04x} {value}\n"
                   for i, report in enumerate(reports) for kind, code, value in [*report, (EV_SYN, 0, 0)])


def line(start: Point, end: Point, steps: int = 30) -> list[Point]:
    return [(start[0] + (end[0] - start[0]) * i / steps, start[1] + (end[1] - start[1]) * i / steps)
            for i in range(steps + 1)]


def at(point: Point, codes: tuple[int, int] = (X, Y)) -> Report:
    return [(EV_ABS, code, round(share * RANGE)) for code, share in zip(codes, point)]


def fingers(*paths: list[Point], held_axes: list[dict[int, int]] | None = None,
            first_id: int = 0) -> list[Report]:
    """All go down together, and the last report lifts them. `held_axes` has further axes for each finger."""
    reports: list[Report] = [[(EV_KEY, BTN_TOUCH, 1)] for _ in paths[0]] + [[(EV_KEY, BTN_TOUCH, 0)]]
    for slot, path in enumerate(paths):
        axes = {MT_SLOT: slot, MT_ID: first_id + slot, **(held_axes[slot] if held_axes else {})}
        for report, point in zip(reports, path):
            report += [(EV_ABS, code, value) for code, value in axes.items()] + at(point, (MT_X, MT_Y))
        reports[-1] += [(EV_ABS, MT_SLOT, slot), (EV_ABS, MT_ID, -1)]
    return reports


def drag(path: list[Point], button: int) -> list[Report]:
    return [at(path[0]) + [(EV_KEY, button, 1)], *map(at, path[1:]), [(EV_KEY, button, 0)]]


def pen_stroke(path: list[Point], pressure: int, tilt_x_deg: int) -> list[Report]:
    approach = at(path[0]) + [(EV_ABS, TILT_X, tilt_x_deg), (EV_KEY, BTN_TOOL_PEN, 1)]
    stroke = drag(path, BTN_TOUCH)
    stroke[0].append((EV_ABS, PRESSURE, pressure))
    stroke[-1].append((EV_ABS, PRESSURE, 0))
    return [approach, *stroke, [(EV_KEY, BTN_TOOL_PEN, 0)]]
