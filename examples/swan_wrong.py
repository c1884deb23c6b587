"""A solution to Swan Lake with one common mistake, for `gridfront check` to find."""

import sys
from collections import deque

Cell = tuple[int, int]


def neighbours(lake: list[str], cell: Cell) -> list[Cell]:
    row, col = cell
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(r, c) for r, c in around if 0 <= r < len(lake) and 0 <= c < len(lake[0])]


def find(lake: list[str], symbols: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(lake) for c, cell in enumerate(row) if cell in symbols]


def opening_days(lake: list[str]) -> dict[Cell, int]:
    days = dict.fromkeys(find(lake, ".L"), 0)
    queue = deque(days)
    while queue:
        cell = queue.popleft()
        for beside in neighbours(lake, cell):
            if beside not in days:
                days[beside] = days[cell] + 1
                queue.append(beside)
    return days


def meeting_day(lake: list[str]) -> int:
    days = opening_days(lake)
    start, goal = find(lake, "L")
    seen, shore, day = {start}, [start], 0
    while goal not in seen:
        day += 1
        swimming, shore = shore, []
        for cell in swimming:
            if days[cell] > day:
                shore.append(cell)
                continue
            fresh = [beside for beside in neighbours(lake, cell) if beside not in seen]
            seen.update(fresh)
            swimming.extend(fresh)
    return day


if __name__ == "__main__":
    print(meeting_day(sys.stdin.read().split()[2:]))
