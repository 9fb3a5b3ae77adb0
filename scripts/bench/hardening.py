"""What `grader harden` spends on a changed program, beyond compiling it."""

import itertools
import json
import random
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmark import Benchmark, Row, at_least, interleave, ratio

# Each operator becomes every other of its kind. The tests of clock-gallery catch most of these
# changes; the others run on every test, and so can only lower the figure.
OPERATORS = [["<", ">", "<=", ">=", "==", "!="], ["+", "-", "*", "/", "%"], ["++", "--"]]
RULES = [
    f"$value @ {old} @ => {new}"
    for kind in OPERATORS
    for old, new in itertools.permutations(kind, 2)
]
# These make so few changes that the command's fixed costs are most of its time.
FEW_RULES = ["== => !=", "!= => ==", "$value @ < @ => >", "$value @ + @ => -", "++ => --"]
FLAGS = ["-std=gnu17", "-O2", "-pipe", "-pthread"]
CPP_FLAGS = ["-std=gnu++20", *FLAGS[1:]]


def write_gallery(bench: Benchmark, name: str) -> Path:
    """A copy of clock-gallery with only its reference, which it returns."""
    hidden = shutil.ignore_patterns(".*")
    shutil.copytree(bench.checkout / "testdata/clock-gallery", f"{name}/tests", ignore=hidden)
    manifest = {
        "time_limit": 1,
        "checker": "checkers/clock-gallery.c",
        "validator": "problems/clock-gallery/validator.c",
    }
    for folder in ("checkers", "problems"):
        shutil.copytree(bench.checkout / folder, f"{name}/{folder}")
    Path(name, "problem.json").write_text(json.dumps(manifest))
    source = Path(name, "solutions/accepted/reference.c")
    source.parent.mkdir(parents=True)
    shutil.copy(bench.checkout / "solutions/clock-gallery/accepted/reference.c", source)
    return source


def write_routes(bench: Benchmark, code: str) -> Path:
    """A problem of 20 random graphs, with a generator of small ones. Returns its solution."""
    source = Path("routes/solutions/accepted/routes.cpp")
    source.parent.mkdir(parents=True)
    source.write_text(code)
    Path("routes/tests").mkdir()
    Path("routes/gen.py").write_text("print(2, 1)\nprint(1, 2, 3)\n")
    Path("routes/problem.json").write_text(json.dumps({"time_limit": 1, "generator": "gen.py"}))
    bench.time("g++", *CPP_FLAGS, "-o", "routes-alone", source)
    chance = random.Random(1)
    for number in range(1, 21):
        towns, longest = 10 * number, 10 ** (number % 10)
        roads = [
            f"{chance.randint(1, towns)} {chance.randint(1, towns)} {chance.randint(1, longest)}\n"
            for _ in range(towns * (1 + number % 4))
        ]
        graph = f"{towns} {len(roads)}\n{''.join(roads)}"
        Path(f"routes/tests/{number}.in").write_text(graph)
        answer = subprocess.check_output("./routes-alone", input=graph, text=True)
        Path(f"routes/tests/{number}.ans").write_text(answer)
    return source


def changes_per_compilation(
    bench: Benchmark, source: Path, compiler: list[str], *options: str
) -> float:
    """The whole command, with the checker and validator built. It compiles the reference too."""
    code = source.read_text()
    command = [str(bench.grader), "harden", source.parts[0], "--json", "--jobs", "1", "--runs", "1"]
    command += options
    counts = json.loads(subprocess.check_output(command))["hardening"]
    if counts["graded"] < counts["changes"]:
        raise SystemExit(f"not all changes were graded: {counts}")
    edits = itertools.count()

    def harden() -> float:
        source.write_text(f"{code}// edit {next(edits)}\n")
        return bench.time(*command) / int(counts["graded"])

    def compile_alone() -> float:
        return bench.time(*compiler, "-o", "alone", source, "-lm", count=3)

    return ratio(interleave(3, harden=harden, alone=compile_alone), "alone", "harden")


def pace_of_rules(bench: Benchmark, name: str, rules: list[str]) -> float:
    language = {"id": "c", "mutations": rules, "coverage": []}
    Path("rules.json").write_text(json.dumps({"languages": [language]}))
    source = write_gallery(bench, name)
    return changes_per_compilation(bench, source, ["gcc", *FLAGS], "--languages", "rules.json")


def harden_pace(bench: Benchmark) -> Iterator[Row]:
    name = "harden, {} graded in one compilation's time"
    gcc, gxx = ["gcc", *FLAGS], ["g++", *CPP_FLAGS]
    found = pace_of_rules(bench, "operators", RULES)
    yield at_least(name.format("changes of C operators"), found, "", 7, 10)
    found = pace_of_rules(bench, "few-rules", FEW_RULES)
    yield Row(name.format("a few such changes"), f"{found:.2f}", aim="7")
    found = changes_per_compilation(bench, write_gallery(bench, "all-rules"), gcc)
    yield Row(name.format("all C changes"), f"{found:.2f}", aim="7")
    source = write_routes(bench, (bench.checkout / "scripts/bench/programs/routes.cpp").read_text())
    yield at_least(
        name.format("all C++ changes"), changes_per_compilation(bench, source, gxx), "", 7, 10
    )


MEASURES = [harden_pace]
