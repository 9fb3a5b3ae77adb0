/*
 * The subtasks of every format but Kattis's, whose groups nest. A reader gathers tests and subtasks
 * in any order, and then declares them. A test that is in several subtasks becomes a test in each,
 * named SUBTASK/TEST, and is made and run once.
 */
#pragma once

#include "package/reader.h"

enum { MOST_SUBTASKS = 10000 };

struct indexes {
    size_t *items;
    size_t count;
};

struct subtask {
    const char *name; /* NULL: it is not shown, and its tests keep their own names */
    double points;
    enum score_rule score_rule;
    double threshold;       /* as in struct group */
    bool tests_have_points; /* each test's own `points` count, and not a share of the subtask's */
    bool samples;
    bool unlisted; /* it has a name, but results do not show it */
    bool score_ignored;
    struct indexes tests;
    struct indexes gates; /* subtasks that must pass, or this one scores 0 */
    struct indexes parts; /* subtasks whose tests it has too, after subtasks_unite() */
    size_t group;         /* once declared; 0 if it has no tests */
};

/* A zeroed one is empty. It lasts as long as the reader. */
struct subtasks {
    struct test *tests;
    size_t test_count;
    struct subtask *items;
    size_t count;
    size_t memberships;
    bool disjoint; /* each test is in one subtask, and keeps its name and its place in the order */
};

void indexes_add(struct reader *reader, struct indexes *indexes, size_t index);

/* Each makes a new last item. Pointers to items do not survive them. */
bool subtasks_add(struct reader *reader, struct subtasks *all, struct subtask subtask);
bool subtasks_add_test(struct reader *reader, struct subtasks *all, struct test test);
/* The index, or `count` if none has the name. */
size_t subtasks_find(const struct subtasks *all, const char *name);

bool subtasks_put(struct reader *reader, struct subtasks *all, size_t subtask, size_t test);
/* Adds the test, and puts it in the last subtask. */
bool subtasks_append(struct reader *reader, struct subtasks *all, struct test test);
/* Puts tests in a subtask, each once and all in the order in which they were added. */
bool subtasks_include(struct reader *reader, struct subtasks *all, size_t subtask,
                      struct indexes tests);

/* Gives each subtask the tests of its parts and, if `transitive`, those of their parts. */
bool subtasks_unite(struct reader *reader, struct subtasks *all, bool transitive);

/* The groups of disjoint tests in no subtask: the samples earn nothing, the rest `points`. */
struct subtask subtasks_of_samples(void);
struct subtask subtasks_of_the_rest(double points, enum score_rule rule);
/* By its name in problem.json: all, sum or min. */
bool subtasks_find_rule(const char *name, enum score_rule *rule, struct error *err);

/* Fills the problem's groups and tests. The score is the sum of the subtasks'. */
bool subtasks_declare(struct reader *reader, struct subtasks *all);
/* A scope for an expectation: the tests of the subtask with this name. */
const char *const *subtasks_scope(struct reader *reader, const char *name);
