/* The table of commands. */
#include "cli/arguments.h"

#include "cli/doctor.h"
#include "cli/receive.h"
#include "cli/run.h"
#include "commands/setting/setting.h"

const struct command commands[] = {
    {"judge", "[PROBLEM] SUBMISSION...", "grade submissions, as files or folders", FOR_JUDGE, 1,
     SIZE_MAX, command_judge,
     .examples = "  grader judge heartbeat solution.cpp\n"
                 "  grader judge a.cpp --watch    # for a-watermelon/ beside it\n"
                 "  grader judge tests/ a.py b.java --time-limit 2 --out report.html\n"
                 "  grader judge package.zip solution.c --json\n",
     .fails_if = "a submission lacks the full score",
     .everyday = "--test --watch --debug --explain --json --out --verbose --time-limit "
                 "--memory-limit --checker --match --float-tolerance"},
    {"run", "SOURCE [-- WORD...]", "build a program, and run it on any input", FOR_RUN, 1, 1,
     .direct = run_once,
     .examples = "  grader run solution.cpp --input mine.in --debug\n"
                 "  python3 generator.py | grader run solution.cpp\n",
     .fails_if = "the program did not compile, crashed or passed a limit",
     .everyday = "--input --watch --debug --time-limit --memory-limit --language"},
    {"receive", "[FOLDER]", "take problems from Competitive Companion", FOR_RECEIVE, 0, 1,
     .direct = receive_run, .examples = "  grader receive contest/ --template t.cpp --once\n"},
    {"new", "FOLDER", "write a small problem to edit into your own", FOR_NEW, 1, 1, command_new,
     .examples = "  grader new my-problem\n"
                 "  grader new guessing --kind interactive\n"},
    {"generate", "[PROBLEM...]", "write the recipe's tests, and answers", FOR_GENERATE, 0, SIZE_MAX,
     command_generate,
     .examples = "  grader generate my-problem\n"
                 "  grader generate contest/ --check\n",
     .fails_if = "a test could not be made, or with --check is out of date",
     .everyday = "--check --json --jobs"},
    {"verify", "[PROBLEM...]", "check a problem's tests, checker and solutions", FOR_VERIFY, 0,
     SIZE_MAX, command_verify,
     .examples = "  grader verify    # those in this folder\n"
                 "  grader verify my-problem --out verify.html\n"
                 "  grader verify contest/problems/*/ package.zip --fail-fast --json\n",
     .fails_if = "an error was found",
     .everyday = "--json --out --verbose --time-limit --jobs --fail-fast"},
    {"batch", "PROBLEMS SUBMISSIONS", "grade a class, from folders or a download", FOR_BATCH, 2, 2,
     command_batch,
     .examples = "  grader batch problems/ class.zip --out marks.csv --feedback pages/\n"
                 "  grader batch sum/ moodle.zip --gradebook in.csv --gradebook-out marks.csv\n",
     .fails_if = "some work was not graded, or has no row in the gradebook",
     .everyday = "--out --feedback --public --weight --late-penalty --gradebook --gradebook-out "
                 "--gradebook-column --json --time-limit --match --float-tolerance"},
    {"report", "RESULTS.json...", "merge saved results, and show or save them", FOR_REPORT, 1,
     SIZE_MAX, command_report, .examples = "  grader report shard-*.json --out class.html\n",
     .fails_if = "some work was not graded, or has no row in the gradebook"},
    {"stress", "[PROBLEM] SUBMISSION", "find a small input on which a submission fails", FOR_STRESS,
     1, 2, command_stress,
     .examples = "  grader stress heartbeat solution.cpp\n"
                 "  grader stress fast.cpp --generator gen.py --reference slow.cpp --save tests/\n",
     .fails_if = "the submission fails on an input, or does not compile",
     .everyday = "--generator --reference --validator --checker --runs --duration --size --save "
                 "--debug --time-limit --json --out"},
    {"harden", "[PROBLEM [SUSPECT...]]", "find wrong programs that the tests accept", FOR_HARDEN, 0,
     SIZE_MAX, command_harden,
     .examples = "  grader harden my-problem\n"
                 "  grader harden my-problem --duration 600 --out holes.html --save\n"
                 "  grader harden my-problem doubtful.cpp submissions.zip\n",
     .fails_if = "a hole was found, or an accepted solution fails a new input",
     .everyday = "--duration --save --seed --verbose --json --out"},
    {"export", "PROBLEM", "write a package for another judge", FOR_EXPORT, 1, 1, command_export,
     .examples = "  grader export my-problem --format kattis --to myproblem\n"
                 "  grader export polygon.zip --format domjudge --to A.zip\n",
     .everyday = "--format --to --allow-loss --time-limit --memory-limit --json"},
    {"doctor", "", "show which isolation and languages work here", FOR_DOCTOR, 0, 0,
     .direct = doctor_run, .examples = "  grader doctor\n", .fails_if = "something is broken"},
    {0},
};
