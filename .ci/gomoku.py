"""Checks `fourfive gomoku` against outside data. Usage: gomoku.py PATH-TO-FOURFIVE DATA"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Point = tuple[int, int]
Stones = dict[Point, str]

PROGRAM, DATA = sys.argv[1], Path(sys.argv[2])
SIZE = 15
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
OTHER = {"black": "white", "white": "black"}


def run(*args: str) -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, "gomoku", *args, "--json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def answer(*args: str) -> Any:
    result = run(*args)
    assert result.returncode == 0, (args, result.stderr)
    return json.loads(result.stdout)


def rows(pattern: str) -> list[Any]:
    lines = [line for path in sorted(DATA.glob(pattern)) for line in path.read_text().splitlines()]
    assert lines, f"nothing in {pattern}"
    return [json.loads(line) for line in lines]


def point(name: str) -> Point:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def sgf_values(names: list[str]) -> str:
    points = map(point, names)
    return "".join(f"[{chr(97 + x)}{chr(97 + SIZE - 1 - y)}]" for x, y in points) or "[]"


def forbidden(black: list[str], white: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.sgf")
        path.write_text(f"(;AB{sgf_values(black)}AW{sgf_values(white)}PL[B])")
        return list(answer("inspect", str(path), "--rule", "renju")["forbidden"])


def forbidden_points() -> None:
    positions = rows("renju-forbidden.jsonl")
    for row in positions:
        found = answer("inspect", "--moves", row["moves"], "--rule", "renju")
        assert sorted(found["forbidden"]) == sorted(row["forbidden"]), (row, found)
    examples = rows("forbidden-public/*.jsonl")
    for row in examples:
        found = forbidden(row["black"].split(), row["white"].split())
        assert (row["point"] in found) == row["forbidden"], (row, found)
    print(f"Forbidden points: {len(positions)} positions and {len(examples)} examples are right")


def makes_five(stones: Stones, at: Point, colour: str) -> bool:
    for dx, dy in DIRECTIONS:
        length = 1
        for sign in (1, -1):
            x, y = at
            while stones.get((x := x + sign * dx, y := y + sign * dy)) == colour:
                length += 1
        if length == 5 or (length > 5 and colour == "white"):
            return True
    return False


def fives(stones: Stones, colour: str) -> set[Point]:
    empty = ((x, y) for x in range(SIZE) for y in range(SIZE) if (x, y) not in stones)
    return {at for at in empty if makes_five(stones, at, colour)}


def replay(puzzle: Any, line: list[str]) -> None:
    """Fives are counted here. Bans come from the rules checked above, not from the solver."""
    attacker, moves = puzzle["to_move"], puzzle["moves"].split()
    defender = OTHER[attacker]
    stones = {point(name): ("black", "white")[index % 2] for index, name in enumerate(moves)}
    assert len(line) % 2 == 1, "the attacker moves last"
    for index, name in enumerate(line):
        assert point(name) not in stones, f"{name} is taken"
        before = moves + line[:index]
        banned = forbidden(before[::2], before[1::2]) if len(before) % 2 == 0 else []
        assert name not in banned, f"{name} is forbidden"
        if index % 2 == 1:
            threats = fives(stones, attacker)
            assert threats, f"{line[index - 1]} is no four"
            assert not fives(stones, defender), f"the defender wins instead of {name}"
            blocks = threats - set(map(point, banned))
            assert point(name) in blocks or not blocks, f"{name} does not block"
        stones[point(name)] = defender if index % 2 else attacker
    assert makes_five(stones, point(line[-1]), attacker), "the line ends in no five"


def puzzles() -> None:
    seconds = []
    for puzzle in rows("vcf-renju.jsonl"):
        start = time.perf_counter()
        found = answer("solve", "--moves", puzzle["moves"], "--rule", "renju", "--vcf")
        seconds.append(time.perf_counter() - start)
        try:
            assert found["win"], "no win"
            replay(puzzle, found["line"])
        except AssertionError as error:
            sys.exit(f"{puzzle['id']}: {error}: {found}")
    print(f"VCF: {len(seconds)} puzzles are solved, the slowest in {max(seconds):.2f} s")


def records() -> None:
    index = {row["file"]: row for row in rows("psq/index.jsonl")}
    assert set(index) == {path.name for path in (DATA / "psq").iterdir()} - {"index.jsonl"}
    for name, row in index.items():
        game = answer("inspect", str(DATA / "psq" / name), "--rule", row["rule"])
        found = game["size"], len(game["moves"]), game["result"] or "unfinished"
        assert found == (row["size"], row["moves"], row["on_board"]), (row, found)
    paths = sorted((DATA / "sgf").iterdir())
    assert paths
    for path in paths:
        result = run("inspect", str(path))
        if "not-a-legal-game" in path.name:
            assert result.returncode == 1, path
            assert re.search(r"move \d+ \(\w+\) is illegal", result.stderr), result.stderr
        else:
            games = [json.loads(line) for line in result.stdout.splitlines()]
            assert result.returncode == 0, result.stderr
            assert games and all(game["moves"] for game in games), path
    print(f"Records: {len(index)} tournament games and {len(paths)} SGF files are read")


if __name__ == "__main__":
    records()
    forbidden_points()
    puzzles()
