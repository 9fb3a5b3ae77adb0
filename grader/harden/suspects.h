/*
 * Breaking whole programs: the suspects that the user names, by any failure, or else the accepted
 * solutions, by time alone.
 */
#pragma once

#include "harden/subtasks.h"

struct suspect {
    struct source source;
    const struct program *program;
    struct program built;            /* unless it is an accepted solution */
    const struct original *original; /* if it is one */

    bool passes; /* every test; an accepted solution is taken to, until it is slow */
    size_t tests_met;
    char *left_out; /* why it does not; NULL also if time ran out */
    int64_t inputs_met, inputs_wanted;
    bool just_failed; /* on the input numbered `inputs_met` */
    size_t proofs_met;
    struct failure *failures; /* on `suspect_proofs` */
    size_t failure_count;
    uint64_t shut; /* the subtasks in which one of those can be a test */

    int64_t stopped_us, limit_us; /* of its last run on a slow input */

    bool met_usual_plans, trial_stopped;
    /* The plan that has cost it most at a small size, and the most of any that it had at full. */
    struct plan slowest;
    int64_t slowest_us, promoted_us;
};

/* Builds the named ones; with none, it takes the accepted solutions. */
bool suspects_build(struct harden *harden, struct error *err);
void suspects_free(struct harden *harden);
/* Runs the named ones on the tests. Whether some are left. */
bool suspects_grade(struct harden *harden);
/* Tries those that pass on some more inputs, and proves their failures. False if none is left. */
bool suspects_search(struct harden *harden);

/* One run, without a check of its output; `time_us` lowers the limit, unless it is 0. */
struct timed_run {
    int64_t cpu_us;
    bool ended_well, out_of_time;
};
struct timed_run suspect_time(struct harden *harden, struct sandbox_pool *pool,
                              const struct suspect *suspect, const struct test *test,
                              int64_t time_us);
/* Whether there is time to show that the suspect is too slow. */
bool suspect_can_be_timed(const struct harden *harden, const struct suspect *suspect,
                          const struct test *test);
/*
 * For a valid input on which it has just run out of time. If it does so again and again, the input
 * becomes a proof, which the other suspects then meet.
 */
bool suspect_prove_slow(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                        const struct attempt *attempt);
