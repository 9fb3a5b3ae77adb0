/* One new input, and how the accepted solutions do on it. */
#include "harden/new_input.h"

#include "base/file.h"
#include "base/text.h"
#include "harden/runs.h"

#include <string.h>

struct new_input *new_input_of(const struct harden *harden, struct attempt *attempt)
{
    struct new_input *input = xcalloc(1, sizeof *input);
    attempt_move(&input->attempt, attempt);
    pthread_mutex_init(&input->mutex, NULL);
    input->baselines = xcalloc(harden->original_count, sizeof *input->baselines);
    return input;
}

struct new_input *new_input_copy(const struct harden *harden, const struct new_input *input)
{
    const struct attempt *from = &input->attempt;
    struct attempt attempt = {.like = from->like};
    buffer_add(&attempt.input, buffer_text(&from->input), from->input.length);
    buffer_add(&attempt.expected, buffer_text(&from->expected), from->expected.length);
    struct new_input *copy = new_input_of(harden, &attempt);
    copy->kind = input->kind;
    memcpy(copy->baselines, input->baselines, harden->original_count * sizeof *copy->baselines);
    return copy;
}

struct new_input *new_input_solved(struct harden *harden, struct sandbox_pool *pool,
                                   const struct test *like, const struct buffer *text)
{
    struct attempt attempt = {.like = like};
    buffer_add(&attempt.input, buffer_text(text), text->length);
    struct new_input *input = new_input_of(harden, &attempt);
    if (!new_input_solve(harden, pool, harden->originals, harden_problem(harden)->limits.time_us,
                         &input->attempt) ||
        !new_input_is_agreed(harden, pool, input))
        input->kind = INPUT_UNSOLVED;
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

bool new_input_validate(struct harden *harden, struct sandbox_pool *pool, const struct test *like,
                        const struct buffer *text, struct validity *validity)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct attempt candidate = {.input = *text, .like = like};
    struct error err;
    if (!new_input_stage(harden, &candidate, &staged))
        return false;
    if (validate_input(pool, &harden->programs.jury, &staged.test, validity, &err))
        return true;
    harden_note(harden, &harden->fault, "%s", err.text);
    return false;
}

bool new_input_solve(struct harden *harden, struct sandbox_pool *pool,
                     const struct original *original, int64_t time_us, struct attempt *attempt)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    if (!new_input_stage(harden, attempt, &staged))
        return false;
    struct answer_order order = {.solver = original->program,
                                 .name = original->source.name,
                                 .test = &staged.test,
                                 .limits = harden_problem(harden)->limits,
                                 .answer = staged.answer,
                                 .may_start_warm = true};
    order.limits.time_us = time_us;
    struct error ignored; /* its baseline tells the same */
    return make_answer(pool, harden->programs.prepared, order, &ignored) == MAKING_DONE &&
           fd_read(staged.answer, 0, (size_t)fd_size(staged.answer), &attempt->expected);
}

static struct baseline find_baseline(struct harden *harden, struct sandbox_pool *pool,
                                     struct new_input *input, const struct original *original,
                                     bool may_be_warm)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct baseline *baseline = &input->baselines[original - harden->originals];
    pthread_mutex_lock(&input->mutex);
    if (baseline->verdict == VERDICT_AC && baseline->was_warm && !may_be_warm)
        baseline->verdict = VERDICT_SKIP;
    /* A cold run is for a proof, which does not wait. */
    int64_t most_us = may_be_warm ? harden_time_for_input(harden, INT64_MAX) : INT64_MAX;
    if (baseline->verdict == VERDICT_SKIP && baseline->cpu_us < most_us &&
        harden_time_left_us(harden) > -SECOND_US &&
        new_input_stage(harden, &input->attempt, &staged)) {
        SCOPED(drop_text)
        char *fault =
            run_original(harden, pool, original, &staged.test, may_be_warm, most_us, baseline);
        if (fault && input->kind == INPUT_USABLE)
            harden_note(harden, &harden->checker_fault, "%s got a judge error on a new input: %s",
                        original->source.name, fault);
    }
    struct baseline known = *baseline;
    pthread_mutex_unlock(&input->mutex);
    return known;
}

struct baseline new_input_baseline(struct harden *harden, struct sandbox_pool *pool,
                                   struct new_input *input, const struct original *original)
{
    return find_baseline(harden, pool, input, original, true);
}

bool new_input_is_agreed(struct harden *harden, struct sandbox_pool *pool, struct new_input *input)
{
    EACH (spelling, LIST("nan", "NaN")) {
        if (text_has_word(buffer_text(&input->attempt.expected), *spelling))
            return false;
    }
    for (size_t i = 0; i < harden->original_count; i++) {
        const struct original *original = &harden->originals[i];
        if (!original->failed_test &&
            find_baseline(harden, pool, input, original, false).verdict != VERDICT_AC)
            return false;
    }
    return true;
}
