#!/usr/bin/env python3
"""Write the stroke file of a specimen sheet. Every stroke is a bare finger on a coarse, jittery IR frame."""
import argparse
import math
import random
from collections.abc import Callable

Point = tuple[float, float]
Curve = Callable[[float], Point]

REPORT_S = 0.026
JITTER_MM = 0.25


def bezier(*points: Point) -> Curve:
    def at(t: float) -> Point:
        order = len(points) - 1
        weights = [math.comb(order, i) * t**i * (1 - t) ** (order - i) for i in range(order + 1)]
        return sum(w * p[0] for w, p in zip(weights, points)), sum(w * p[1] for w, p in zip(weights, points))
    return at


def calm(t: float) -> float:
    return t * t * (3 - 2 * t)


def flick(t: float) -> float:
    return t * t


def steady(t: float) -> float:
    return t


class Sheet:
    def __init__(self) -> None:
        self.events: list[tuple[float, str]] = []
        self.chance = random.Random(1)
        self.count = 0

    def stroke(self, start_s: float, brush: str, curve: Curve, duration_s: float,
               pace: Callable[[float], float] = calm) -> None:
        self.count += 1
        reports = max(round(duration_s / REPORT_S), 1)
        self.events.append((start_s, f"brush width=11 tone=0.95 water=1 side=0 load=1\nbrush {brush}"))
        for i in range(reports + 1):
            x, y = (value + self.chance.gauss(0, JITTER_MM) for value in curve(pace(i / reports)))
            time_s = start_s + i * REPORT_S
            phase = "move" if i else "down"
            self.events.append((time_s, f"{phase} {time_s:.3f} {self.count} {x:.2f} {y:.2f}"))
        end_s = start_s + reports * REPORT_S + 0.01
        self.events.append((end_s, f"up {end_s:.3f} {self.count}"))

    def rest(self, start_s: float, brush: str, at: Point, duration_s: float) -> None:
        self.stroke(start_s, brush, bezier(at), duration_s)

    def disc(self, start_s: float, brush: str, centre: Point, radius_mm: float) -> None:
        self.rest(start_s, f"tool=wash width={2 * radius_mm} {brush}", centre, 0)
        self.events.append((start_s, "brush tool=brush"))

    def print(self, width_mm: int, height_mm: int) -> None:
        print(f"moyun-strokes 1\nsheet {width_mm} {height_mm}")
        for _, line in sorted(self.events, key=lambda event: event[0]):
            print(line)


def brushwork(sheet: Sheet) -> None:
    sheet.stroke(0, "width=11", bezier((20, 28), (70, 18), (125, 24)), 1.3)
    sheet.stroke(0, "width=11", bezier((20, 52), (70, 36), (115, 50)), 0.3, flick)
    sheet.stroke(0, "width=17 load=0.13", bezier((22, 82), (75, 62), (135, 78)), 0.8, flick)
    for i, duration_s in enumerate((0.03, 0.12, 0.6)):
        sheet.rest(0, "width=11", (153 + 23 * i, 26), duration_s)
    sheet.rest(0, "width=14", (180, 66), 6)
    for i, brush in enumerate(("tone=1 water=0.25", "tone=0.95", "tone=0.68", "tone=0.4", "tone=0.16")):
        x = 232 + 28 * i
        sheet.stroke(0, f"width=15 {brush}", bezier((x, 22), (x + 5, 50), (x, 82)), 0.9)
    wave = bezier((385, 70), (410, 5), (440, 110), (475, 28))
    sheet.stroke(0, "width=24 dense=0.4 light=0.3 side=0.95", wave, 1.5)


def wet_work(sheet: Sheet) -> None:
    sheet.disc(0, "tone=0.25 water=1.1", (50, 140), 30)
    sheet.rest(1.5, "width=13 tone=1 water=2", (48, 140), 4)
    sheet.disc(0, "tone=0.85 water=1.1", (130, 140), 24)
    sheet.rest(1, "width=13 tone=0.2 water=2.5", (130, 140), 4)
    sheet.stroke(0, "width=26 tone=0.55 water=1.3", bezier((185, 135), (215, 120), (250, 150)), 1)
    sheet.rest(1.5, "width=10 tone=0 water=2.5", (217, 133), 3)
    for x, start_s in ((282, 2), (362, 50)):
        sheet.stroke(0, "width=16 tone=0.35", bezier((x, 142), (x + 25, 134), (x + 56, 140)), 0.8)
        sheet.stroke(start_s, "width=16 tone=0.35", bezier((x + 27, 113), (x + 23, 140), (x + 30, 170)), 0.8)
    sheet.stroke(0, "width=22 tone=0.3 water=1.3", bezier((462, 112), (455, 140), (464, 170)), 0.8)
    sheet.stroke(1.5, "width=7", bezier((436, 150), (460, 132), (486, 138)), 0.7)


def scribbles(sheet: Sheet) -> None:
    def loops(t: float) -> Point:
        size = 22 + 8 * math.sin(9 * t)
        return 45 + 110 * t + size * math.cos(38 * t), 228 + 1.2 * size * math.sin(38 * t)

    def zigzag(t: float) -> Point:
        swing = math.sin(34 * t)
        return 210 + 100 * t + 12 * swing, 228 - (26 + 8 * math.sin(5 * t)) * swing

    def ring(t: float) -> Point:
        return 410 - 38 * math.sin(5.9 * t + 0.4), 230 + 34 * math.cos(5.9 * t + 0.4)

    sheet.stroke(0, "width=11", loops, 1.5, steady)
    sheet.stroke(0, "width=11", zigzag, 1.6, steady)
    sheet.stroke(0, "width=18 load=0.3", ring, 1.1, lambda t: math.pow(t, 1.5))


def paper_sample(sheet: Sheet) -> None:
    sheet.stroke(0.2, "width=14 load=0.13", bezier((18, 22), (60, 8), (100, 22)), 0.7, flick)
    sheet.stroke(1.3, "width=15 tone=0.35 water=1.3", bezier((62, 62), (82, 45), (108, 56)), 0.8)
    sheet.stroke(2.5, "width=6 water=1.4", bezier((80, 38), (88, 52), (86, 74)), 0.6)
    sheet.rest(3.4, "width=11 water=1.3", (26, 56), 2.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("effects", "paper"))
    sheet = Sheet()
    if parser.parse_args().kind == "paper":
        paper_sample(sheet)
        sheet.print(125, 85)
    else:
        for part in (brushwork, wet_work, scribbles):
            part(sheet)
        sheet.print(500, 281)


if __name__ == "__main__":
    main()
