"""The backlog's samples as shapes. The drawing is 1,000 by 100, and the page stretches it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

_SLOTS = 180
_SILENCE = timedelta(minutes=3)  # longer than this with no sample is a gap, and no line crosses it
_TICKS = 4


@dataclass(frozen=True)
class Point:
    at: datetime
    x: float
    unresolved: int
    stuck: int


@dataclass(frozen=True)
class Chart:
    top: int
    points: list[Point]
    lines: dict[str, str]  # SVG paths, by series
    areas: dict[str, str]
    ticks: list[str]
    slot_width: float = 1000 / _SLOTS


def draw(samples: Sequence[Any], now: datetime, length: timedelta) -> Chart:
    """Each slot shows its highest sample, so that a long view loses no peak."""
    start, slot = now - length, length / _SLOTS
    runs: list[list[Point]] = []
    for _, members in itertools.groupby(samples, lambda sample: (sample.at - start) // slot):
        rows = list(members)
        x = round(1000 * ((rows[-1].at - start) / length), 1)
        if not runs or rows[0].at - runs[-1][-1].at > max(_SILENCE, slot):
            runs.append([])
        runs[-1].append(Point(rows[-1].at, x, max(r.unresolved for r in rows), max(r.stuck for r in rows)))
    points = [point for run in runs for point in run]
    top = _round_up(max((max(point.unresolved, point.stuck) for point in points), default=0))
    lines, areas = {}, {}
    for series in ("unresolved", "stuck"):
        paths = [" ".join(f"{p.x},{100 - 100 * getattr(p, series) / top:.1f}" for p in run) for run in runs]
        lines[series] = "".join(f"M{path}h0" for path in paths)  # with `h0`, a lone sample is a dot
        areas[series] = "".join(f"M{r[0].x},100 {path}V100Z" for r, path in zip(runs, paths, strict=True))
    form = "%H:%M" if length <= timedelta(days=1) else "%a %H:%M"
    ticks = [format(start + length * n / (_TICKS - 1), form) for n in range(_TICKS)]
    return Chart(top, points, lines, areas, ticks)


def _round_up(highest: int) -> int:
    """A round number whose half is whole."""
    steps: Iterator[int] = (step * 10**power for power in itertools.count() for step in (2, 4, 6, 8, 10))
    return next(step for step in steps if step >= highest)
