#!/usr/bin/env python3
"""Print a stroke file that blows an old plum tree out of wet ink."""
Point = tuple[float, float]

BREATH = "tool=breath"

# Each brush, the points that its curve leans towards, and its seconds.
STROKES: tuple[tuple[str, tuple[Point, ...], float], ...] = (
    ("tool=wash width=62 tone=0.06 water=0.45", ((180, 52), (180, 52)), 0.1),
    ("tool=brush width=22 tone=0.85 water=0.3 load=0.15", ((-16, 166), (8, 130), (32, 137)), 0.22),
    ("width=15 water=0.45", ((14, 140), (38, 142), (48, 128)), 0.2),
    ("width=8 tone=1 water=1.6 load=3", ((27, 134), (27, 133)), 2),
    (BREATH, ((24, 150), (30, 80), (60, 20)), 0.6),
    ("tool=brush width=9", ((36, 136), (50, 130), (57, 117)), 0.8),
    ("width=9", ((47, 128), (47, 128)), 1.5),
    ("width=7", ((56, 118), (56, 118)), 1.5),
    (BREATH, ((34, 140), (100, 75), (150, 100), (250, 50)), 1.9),
)


def point_on(curve: tuple[Point, ...], share: float) -> Point:
    while len(curve) > 1:
        curve = tuple((x + (to_x - x) * share, y + (to_y - y) * share)
                      for (x, y), (to_x, to_y) in zip(curve, curve[1:]))
    return curve[0]


def main() -> None:
    print("moyun-strokes 1\nsheet 256 160")
    print("set air.moves on\nset paper.kind half-sized\nset paper.seed 2")
    time_s = 0.0
    for brush, curve, duration_s in STROKES:
        print("brush", brush)
        reports = round(60 * duration_s)
        for report in range(reports + 1):
            x, y = point_on(curve, report / reports)
            print(f"{'move' if report else 'down'} {time_s:.3f} 1 {x:.1f} {y:.1f}")
            time_s += 1 / 60
        print(f"up {time_s:.3f} 1")
        time_s += 3 if brush == BREATH else 0.4


if __name__ == "__main__":
    main()
