/* --test: grading on some of a problem's tests. */
#pragma once

#include "judge/queue.h"

struct selection {
    const struct problem *problem;
    bool *chosen; /* for each test, in the problem's arena; NULL if none is left out */
    bool fail_fast;
};

/*
 * Chooses the tests that a pattern matches; with no patterns, all. A pattern that matches no test
 * is an error. An input without an answer that one matches besides is noted among the warnings.
 */
bool selection_make(const char *const *patterns, struct problem *problem,
                    struct selection *selection, struct error *err);
/* Before it is graded. The selection must outlast the grading. */
void selection_restrict(const struct selection *selection, struct submission *submission);
/* Afterwards: marks the grading as partial, and gives it the verdict of the chosen tests. */
void selection_conclude(const struct selection *selection, struct grading *grading);
