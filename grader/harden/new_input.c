/* One new input, and how the accepted solutions do on it. */
#include "harden/new_input.h"

#include "harden/runs.h"

struct new_input *new_input_of(const struct harden *harden, struct attempt *attempt)
{
    struct new_input *input = xcalloc(1, sizeof *input);
    attempt_move(&input->attempt, attempt);
    pthread_mutex_init(&input->mutex, NULL);
    input->baselines = xcalloc(harden->original_count, sizeof *input->baselines);
    return input;
}

void new_input_free(struct new_input *input)
{
    if (!input)
        return;
    attempt_free(&input->attempt);
    pthread_mutex_destroy(&input->mutex);
    free(input->baselines);
    free(input);
}

bool new_input_stage(struct harden *harden, const struct attempt *attempt,
                     struct staged_test *staged)
{
    struct error err;
    if (attempt_stage(&harden->programs, attempt, staged, &err))
        return true;
    harden_note(harden, &harden->fault, "%s", err.text);
    return false;
}

struct baseline new_input_baseline(struct harden *harden, struct sandbox_pool *pool,
                                   struct new_input *input, const struct original *original)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct baseline *baseline = &input->baselines[original - harden->originals];
    pthread_mutex_lock(&input->mutex);
    if (baseline->verdict == VERDICT_SKIP && new_input_stage(harden, &input->attempt, &staged)) {
        SCOPED(drop_text)
        char *fault = run_original(harden, pool, original, &staged.test, baseline);
        if (fault && input->kind == INPUT_USABLE)
            harden_note(harden, &harden->checker_fault, "%s got a judge error on a new input: %s",
                        original->source.name, fault);
    }
    struct baseline known = *baseline;
    pthread_mutex_unlock(&input->mutex);
    return known;
}

bool new_input_is_agreed(struct harden *harden, struct sandbox_pool *pool, struct new_input *input)
{
    for (size_t i = 0; i < harden->original_count; i++) {
        const struct original *original = &harden->originals[i];
        if (!original->failed_test &&
            new_input_baseline(harden, pool, input, original).verdict != VERDICT_AC)
            return false;
    }
    return true;
}
