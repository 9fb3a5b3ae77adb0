"""Whether all of a program's output arrives when it exits at once, while another core is busy."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from accuracy import busy_neighbour
from benchmark import Benchmark, Row

RUNS = 200
LINES = 200_000  # of ten bytes each

C = """#include <stdio.h>
#include <stdlib.h>
int main(void) { for (int i = 0; i < LINES; i++) puts("123456789"); exit(0); }"""
PYTHON = 'import sys\nsys.stdout.write("123456789\\n" * LINES)\nsys.exit(0)'
PASCAL = "var i: longint;\nbegin for i := 1 to LINES do writeln('123456789'); halt(0) end."

# By the language's id: the file's ending, and the program.
PROGRAMS = {
    **dict.fromkeys(["c"], (".c", C)),
    **dict.fromkeys(["cpp", "cpp98", "cpp11", "cpp14", "cpp17", "cpp23"], (".cpp", C)),
    **dict.fromkeys(["python3", "pypy3", "python2"], (".py", PYTHON)),
    **dict.fromkeys(["pascal", "delphi"], (".pas", PASCAL)),
    "java": (
        ".java",
        """public class Main { public static void main(String[] args) {
            System.out.print("123456789\\n".repeat(LINES)); System.exit(0); } }""",
    ),
    "kotlin": (".kt", 'fun main() { print("123456789\\n".repeat(LINES)); System.exit(0) }'),
    "rust": (
        ".rs",
        'fn main() { print!("{}", "123456789\\n".repeat(LINES)); std::process::exit(0); }',
    ),
    "go": (
        ".go",
        """package main
        import ("fmt"; "os"; "strings")
        func main() { fmt.Print(strings.Repeat("123456789\\n", LINES)); os.Exit(0) }""",
    ),
    "javascript": (".js", 'process.stdout.write("123456789\\n".repeat(LINES)); process.exit(0);'),
    "csharp": (
        ".cs",
        """class Program { static void Main() {
            System.Console.Write(new System.Text.StringBuilder().Insert(0, "123456789\\n", LINES));
            System.Environment.Exit(0); } }""",
    ),
    "haskell": (
        ".hs",
        'import System.Exit\nmain = putStr (concat (replicate LINES "123456789\\n")) >> exitSuccess',
    ),
    "ruby": (".rb", 'print "123456789\\n" * LINES\nexit 0'),
    "ocaml": (".ml", 'let () = for _ = 1 to LINES do print_string "123456789\\n" done; exit 0'),
    "d": (
        ".d",
        """import core.stdc.stdlib, std.array, std.stdio;
        void main() { write("123456789\\n".replicate(LINES)); exit(0); }""",
    ),
    "php": (".php", '<?php echo str_repeat("123456789\\n", LINES); exit(0);'),
}


def installed_languages(bench: Benchmark) -> list[str]:
    doctor = subprocess.run([bench.grader, "doctor", "--json"], stdout=subprocess.PIPE, check=False)
    languages = json.loads(doctor.stdout)["languages"]
    found = [language["id"] for language in languages if language["status"] != "missing"]
    return [name for name in found if name != "cargo"]  # its programs are Rust's


def make_problem() -> Path:
    """The answers are links to one file. The inputs are not, or the tests would share one run."""
    problem = Path("exits")
    problem.mkdir()
    Path("exits.ans").write_text("123456789\n" * LINES)
    for number in range(RUNS):
        (problem / f"{number}.in").write_text(f"{number}\n")
        (problem / f"{number}.ans").hardlink_to("exits.ans")
    return problem


def output_at_exit(bench: Benchmark) -> Iterator[Row]:
    problem = make_problem()
    for language in installed_languages(bench):
        measure = f"2 MB and an exit at once is AC in {language}"
        if language not in PROGRAMS:
            yield Row(measure, "no program in exits.py", "all", holds=False)
            continue
        ending, code = PROGRAMS[language]
        source = Path("Main" + ending)
        source.write_text(code.replace("LINES", str(LINES)) + "\n")
        with busy_neighbour():
            tests = bench.tests(problem, source, "--language", language, "--time-limit", 10)
        right = sum(test["verdict"] == "AC" for test in tests)
        yield Row(measure, f"{right} of {RUNS}", "all", holds=right == RUNS)


MEASURES = [output_at_exit]
