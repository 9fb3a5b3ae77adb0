/* What every step of `grader harden` uses: the clock, notes of trouble, and work on all cores. */
#include "harden/state.h"

#include "compile/warm.h"

#include <stdio.h>

bool harden_must_stop(struct harden *harden)
{
    pthread_mutex_lock(&harden->mutex);
    bool broken = harden->fault || (harden->originals && harden->originals->failed_test);
    pthread_mutex_unlock(&harden->mutex);
    return broken || interrupted() || clock_now_us() >= harden->deadline_us;
}

int64_t harden_time_left_us(const struct harden *harden)
{
    return harden->started_us + harden->duration_us - clock_now_us();
}

int64_t harden_time_for_run(const struct harden *harden, int64_t limit_us)
{
    return LESSER(limit_us, GREATER(harden_time_left_us(harden), 0) + SECOND_US);
}

int64_t harden_time_for_input(const struct harden *harden, int64_t limit_us)
{
    return harden->quick_run_us ? LESSER(limit_us, harden->quick_run_us) : limit_us;
}

void harden_allow_percent(struct harden *harden, int percent)
{
    harden->deadline_us = LESSER(clock_now_us() + harden->duration_us / 100 * percent,
                                 harden->started_us + harden->duration_us);
}

void harden_note(struct harden *harden, char **note, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    pthread_mutex_lock(&harden->mutex);
    if (!*note && !interrupted())
        *note = xvformat(format, args);
    pthread_mutex_unlock(&harden->mutex);
    va_end(args);
}

struct steps {
    struct harden *harden;
    harden_step *step;
    void *context;
};

static bool take_step(void *context, struct sandbox_pool *pool, int64_t index,
                      struct attempt *attempt)
{
    (void)attempt;
    const struct steps *steps = context;
    if (harden_must_stop(steps->harden))
        return true;
    steps->step(steps->harden, pool, (size_t)index, steps->context);
    return false;
}

static void show_progress(void *context, int64_t started)
{
    (void)started;
    const struct harden *harden = ((const struct steps *)context)->harden;
    harden->options->progress(harden->activity, (size_t)(clock_now_us() - harden->started_us),
                              (size_t)harden->duration_us);
}

void harden_each(struct harden *harden, size_t first, size_t end, harden_step *step, void *context)
{
    size_t all = harden_mutant_count(harden);
    snprintf(harden->activity, sizeof harden->activity, "changes %zu/%zu, holes %zu",
             harden_graded_count(harden), all, harden_count(harden, FATE_HOLE));
    if (harden->named_count)
        snprintf(harden->activity, sizeof harden->activity, "breaking inputs %zu",
                 harden->suspect_proof_count);
    struct steps steps = {harden, step, context};
    struct round round = {.probe = take_step,
                          .context = &steps,
                          .first = (int64_t)first,
                          .end = (int64_t)end,
                          .deadline_us = harden->deadline_us,
                          .progress = harden->options->progress ? show_progress : NULL};
    struct attempt unused = {0};
    int64_t reached = 0;
    searchers_search(harden->searchers, round, &unused, &reached);
}

size_t harden_count(const struct harden *harden, enum fate fate)
{
    size_t count = 0;
    EACH_MUTANT(mutant, harden)
    count += mutant->record.fate == fate;
    return count;
}

size_t harden_graded_count(const struct harden *harden)
{
    size_t count = 0;
    EACH_MUTANT(mutant, harden)
    count += mutant->record.fate != FATE_UNGRADED && !is_partly_graded(harden, mutant);
    return count;
}

size_t harden_mutant_count(const struct harden *harden)
{
    size_t count = 0;
    for (size_t i = 0; i < harden->original_count; i++)
        count += harden->originals[i].mutant_count;
    return count;
}

bool program_starts_slowly(const struct program *program)
{
    return program && program->toolchain && program->toolchain->runtime && !warm_suits(program);
}

void failure_free(struct failure *failure)
{
    free(take_text(&failure->message));
    free(take_text(&failure->found));
    free(take_text((char **)&failure->expected_part.text));
    free(take_text((char **)&failure->found_part.text));
}
