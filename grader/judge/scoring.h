/* Folding the results of tests into groups, a verdict and a score. It runs nothing itself. */
#pragma once

#include "base/buffer.h"
#include "model/results.h"

/* Runs the problem's custom grader with `args` on `input`, and appends what it prints. */
struct custom_grader {
    bool (*run)(void *context, const char *const *args, const char *input, struct buffer *output,
                struct error *err);
    void *context;
};

/*
 * grading->tests holds a result for each of the problem's tests, with its verdict and score; those
 * not run are SKIP. Sets the grading's groups, verdict, score, max_score, time and memory. If
 * grading->verdict is already CE or JE, it stays and the score is 0. A grader that fails, or a
 * score that the package forbids, is a JE with the reason in grading->message.
 */
void scoring_fold(const struct problem *problem, const struct custom_grader *grader,
                  struct grading *grading);

/* A score by a rule other than ROUND_NOTHING. One that is `full` stays as it is. */
double scoring_round(struct rounding rounding, double score, double full);

/* What is known before a test is run. */
struct outlook {
    const struct test_result *results; /* for each test; those not finished yet are SKIP */
    const size_t *failures;            /* the failed ones before `next`, ascending */
    size_t failure_count;
    size_t next;
};

/*
 * For --fail-fast: whether the next test can still change the verdict or the score, or a listed
 * group's. Only the results before it are looked at.
 */
bool scoring_test_matters(const struct problem *problem, const struct outlook *outlook);
