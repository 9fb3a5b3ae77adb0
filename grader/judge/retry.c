/* Running a test again when the machine may have spoiled it. */
#include "judge/retry.h"

#include "base/interrupt.h"
#include "base/suspension.h"
#include "judge/workers.h"
#include "sandbox/host_limits.h"

#include <signal.h>

enum { MOST_ATTEMPTS = 8 };
/* Of the time limit: how long past it a program may run, and how much a busy machine can add. */
enum { OVERTIME_PERCENT = 10, SLOWDOWN_PERCENT = 50 };

static bool may_be_outside_kill(const struct test_result *result)
{
    return result->verdict == VERDICT_RTE &&
           host_may_have_killed(&(struct run_facts){.signal = result->signal});
}

bool test_result_is_lasting(const struct test_result *result)
{
    return result->verdict != VERDICT_JE && !may_be_outside_kill(result);
}

/* Ctrl-Z does not stop the supervisors, so a run that passed outright was held to its limits. */
static bool passed_outright(const struct test_result *result)
{
    return result->verdict == VERDICT_AC && result->given.kind == GIVEN_NONE;
}

static bool set_judge_error(struct test_result *result, const char *reason)
{
    result->verdict = VERDICT_JE;
    result->message = reason;
    result->public_message = NULL;
    result->evidence = NULL;
    return true;
}

/* Takes back what an attempt wrote. False if it went to a stream, where that cannot be done. */
static bool rewind_outputs(const struct test_run *test_run)
{
    if (test_run->errors_tail && test_run->errors_tail->length)
        buffer_resize(test_run->errors_tail, 0);
    int copy = test_run->copy_output;
    return !copy || (ftruncate(copy, 0) == 0 && lseek(copy, 0, SEEK_SET) == 0);
}

bool retry_if_disturbed(test_attempt *attempt, struct sandbox_pool *pool,
                        const struct test_run *test_run, struct arena *arena,
                        struct test_result *result)
{
    int64_t memory_kills = -1; /* as counted after the first run that was killed */
    for (int attempts = 1;; attempts++) {
        unsigned suspensions = suspension_count();
        bool go_on = attempt(pool, test_run, arena, result);
        bool suspended = suspension_count() != suspensions;
        if (interrupted() || passed_outright(result) ||
            (!suspended && !may_be_outside_kill(result)))
            return go_on;
        /* A program that is killed twice has sent the signal itself, unless memory is short. */
        if (!suspended && memory_kills >= 0)
            return result->signal == SIGKILL && host_memory_kills() > memory_kills
                       ? set_judge_error(result,
                                         "the machine ran out of memory, and the kernel killed "
                                         "the program; free some memory, or lower --jobs")
                       : go_on;
        if (attempts == MOST_ATTEMPTS || !rewind_outputs(test_run))
            return result->verdict == VERDICT_AC
                       ? go_on
                       : set_judge_error(result,
                                         "the grader was suspended, or the program killed, in "
                                         "every run of this test; grade it again");
        if (!suspended)
            memory_kills = host_memory_kills();
    }
}

static bool time_is_in_doubt(const struct test_run *test_run, const struct close_calls *calls,
                             const struct test_result *result)
{
    int64_t limit_us = test_run->limits.time_us;
    if (result->verdict == VERDICT_AC)
        return test_run->prepared->problem.slow_runs_earn_less && result->cpu_us > limit_us / 2;
    if (result->verdict != VERDICT_TLE || result->cpu_us <= limit_us ||
        result->cpu_us > limit_us + limit_us * SLOWDOWN_PERCENT / 100)
        return false;
    bool waited_for_core = result->wall_us > result->cpu_us + result->cpu_us / 4;
    return !test_was_stopped(result) || (waited_for_core && !calls->was_cut_off);
}

bool run_measured(struct sandbox_pool *pool, const struct test_run *test_run,
                  struct close_calls *calls, struct arena *arena, struct test_result *result)
{
    int percent = calls->has_company || calls->is_stored ? OVERTIME_PERCENT : 0;
    if (calls->is_stored && !calls->was_cut_off)
        percent = SLOWDOWN_PERCENT;
    struct test_run longer = *test_run;
    longer.overtime_us = GREATER(test_run->overtime_us, test_run->limits.time_us * percent / 100);
    bool go_on = test_run_judge(pool, &longer, arena, result);
    if (!go_on || !time_is_in_doubt(test_run, calls, result))
        return go_on;
    struct test_result again;
    workers_end_piece();
    workers_begin_piece(true);
    go_on = test_run_judge(pool, &longer, arena, &again);
    if (result->verdict == VERDICT_TLE || again.cpu_us < result->cpu_us)
        *result = again;
    calls->in_doubt = result->verdict == VERDICT_TLE || time_is_in_doubt(test_run, calls, result);
    return go_on;
}
