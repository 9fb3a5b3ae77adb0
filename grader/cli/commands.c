/* The table of commands. */
#include "cli/arguments.h"

const struct command commands[] = {
    {"judge", "PROBLEM SUBMISSION...", "grade submissions (files, or folders of files)", FOR_JUDGE,
     2, SIZE_MAX, workflow_judge,
     "  grader judge heartbeat solution.cpp\n"
     "  grader judge tests/ a.py b.java --time-limit 2 --out report.html\n"
     "  grader judge package.zip solution.c --json\n"},
    {"doctor", "", "show what isolation and which languages work here", FOR_DOCTOR, 0, 0, NULL,
     "  grader doctor\n"},
    {0},
};
