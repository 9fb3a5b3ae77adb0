/* What `grader harden` found. Its strings are as those of the other results. */
#pragma once

#include "model/excerpt.h"
#include "model/verdict.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/*
 * A change to an accepted solution that passes every test. With an input it is a hole; without one,
 * a survivor. An accepted solution that fails on a new input as it is has no line and no change.
 */
struct hole {
    /* "slip", or with no line and no change, "slow" or "suspect"; NULL for what is no hole. */
    const char *kind;
    const char *file;
    int64_t line;
    const char *change; /* the old lines, each after "- ", and then the new ones after "+ " */
    const char *text;   /* in place of a change, for a line that no test runs */

    const char *input;
    const char *expected, *found; /* the starts of the outputs; NULL for an interaction */
    enum verdict verdict;
    const char *message;
    struct excerpt expected_part, found_part; /* where the outputs differ */
    struct raw_input raw_input;
    int64_t time_us, limit_us; /* of a slow one */
    bool stopped;              /* so it would take longer still */
};

struct hole_list {
    struct hole *items;
    size_t count;
};

/* As text, since a bound may be "n" or "none"; NULL where it is not known. */
struct bound_side {
    const char *allowed, *reached;
    bool unreached;
};

/* What the validator allows of one value in one subtask, and what the tests reach. */
struct bound_row {
    const char *subtask; /* or NULL */
    const char *value;   /* by its name in the shape */
    struct bound_side least, most;
};

struct hardening {
    const char *problem;
    int64_t seed;
    bool validated; /* a validator accepted every new input */

    /* Each graded change is in one of the counts after `graded`, or in one of the lists. */
    size_t changes, graded, not_compiled, same_program, caught, slow, flaky;
    size_t partly_graded;  /* not among the graded: they have passed only the quicker tests */
    size_t graded_jointly; /* survivors that passed some test only together with other changes */
    size_t lucky;          /* of the flaky: a test reaches their memory fault, and they pass it */
    size_t graded_earlier; /* by a run that this one went on from */
    size_t inputs;         /* new and valid ones */
    size_t inputs_tried;   /* the fewest of those that any survivor has met */

    size_t suspects, unbroken_suspects; /* the latter pass the tests, and met no input that fails */
    size_t new_tests, more_tests; /* that --save adds: for the holes; for bounds and outcomes */

    const char *shape; /* how the inputs were read, or NULL */
    struct bound_row *bounds;
    size_t bound_count;

    struct hole_list holes; /* those of one input stand together */
    struct hole_list survivors, disagreements, unrun_lines;
};

/* The index past the holes that share their input with the one at `first`. */
static inline size_t holes_group_end(const struct hole_list *holes, size_t first)
{
    size_t end = first + 1;
    while (end < holes->count && strcmp(holes->items[end].input, holes->items[first].input) == 0)
        end++;
    return end;
}
