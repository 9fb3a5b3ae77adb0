/* What the results of a class hold besides its gradings. It all lives in the results' arena. */
#pragma once

#include <stdbool.h>

#define PLATFORM_MOODLE "moodle"
#define PLATFORM_CANVAS "canvas"
#define PLATFORM_GITHUB "github"
#define PLATFORM_BLACKBOARD "blackboard"
#define PLATFORM_BRIGHTSPACE "brightspace"
#define PLATFORM_GRADESCOPE "gradescope"

/* In NAME_ID_assignsubmission_PLUGIN, Moodle's name for a contestant's files, both ways. */
#define MOODLE_MARKER "_assignsubmission_"

struct contestant {
    const char *key;                  /* unique: what gradings and findings call the contestant */
    const char *platform, *name, *id; /* from a learning platform's download, or NULL */
    bool late;
    const char *mark;      /* what the work earns, as a gradebook writes it; or NULL */
    const char *kept_mark; /* another that was in the gradebook, and stays there; or NULL */
};

/* What a failed test costs, for the pages to put into words. */
#define SCORING_ALL_OR_NOTHING "all-or-nothing"
#define SCORING_WHOLE_SUBTASKS "whole-subtasks"

/* A problem that the class was set, whether or not anyone tried it. */
struct set_problem {
    const char *id;
    double max_score;     /* INFINITY if it is unbounded, or the problem did not load */
    double weight;        /* what the full score counts in totals; by default max_score */
    const char *scoring;  /* one of the above, or NULL for any other rule */
    int64_t memory_bytes; /* its widest memory limit; 0 if it is not known */
};

/* The whole of a test that some failure shows. A file that is too large or binary is NULL. */
struct test_data {
    const char *problem, *test;
    const char *input, *answer;
};

/* A submitted file, for reading. It lives in its grading's arena. */
struct source_file {
    const char *name, *text;
    bool cut;
};
