/* The lifetime of results. */
#include "model/results.h"

#include <math.h>

bool test_was_stopped(const struct test_result *test)
{
    return test->verdict == VERDICT_TLE && test->signal;
}

bool grading_is_full(const struct grading *grading)
{
    const double rounding = 1e-6;
    return grading->verdict == VERDICT_AC && (grading->partial || isinf(grading->max_score) ||
                                              grading->score >= grading->max_score - rounding);
}

bool grading_has_score(const struct grading *grading)
{
    return grading->verdict != VERDICT_JE && grading->verdict != VERDICT_SKIP && !grading->partial;
}

void grading_free(struct grading *grading)
{
    if (grading)
        arena_free(&grading->arena);
    free(grading);
}

struct excerpt excerpt_copy(struct arena *arena, struct excerpt excerpt)
{
    excerpt.text = arena_text(arena, excerpt.text);
    return excerpt;
}

struct raw_input raw_input_copy(struct arena *arena, const char *bytes, size_t length)
{
    if (!memchr(bytes, '\0', length))
        return (struct raw_input){0};
    return (struct raw_input){memcpy(arena_alloc(arena, length), bytes, length), length};
}

struct test_result test_result_copy(struct arena *arena, const struct test_result *result)
{
    struct test_result copy = *result;
    copy.name = arena_text(arena, result->name);
    copy.input_digest = arena_text(arena, result->input_digest);
    copy.raw_score = arena_text(arena, result->raw_score);
    copy.message = arena_text(arena, result->message);
    copy.public_message = arena_text(arena, result->public_message);
    copy.public_errors = arena_text(arena, result->public_errors);
    if (result->evidence) {
        struct evidence *evidence = arena_alloc(arena, sizeof *evidence);
        *evidence = *result->evidence;
        evidence->command = arena_text(arena, evidence->command);
        evidence->input.text = arena_text(arena, evidence->input.text);
        evidence->expected.text = arena_text(arena, evidence->expected.text);
        evidence->found.text = arena_text(arena, evidence->found.text);
        evidence->errors.text = arena_text(arena, evidence->errors.text);
        evidence->dialogue.text = arena_text(arena, evidence->dialogue.text);
        copy.evidence = evidence;
    }
    return copy;
}

void results_add(struct results *results, struct grading *grading)
{
    *ARENA_PUSH(&results->arena, results->gradings, results->grading_count) = grading;
}

void results_add_finding(struct results *results, struct finding finding)
{
    struct arena *arena = &results->arena;
    finding.problem = arena_text(arena, finding.problem);
    finding.contestant = arena_text(arena, finding.contestant);
    finding.file = arena_text(arena, finding.file);
    finding.message = arena_text(arena, finding.message);
    *ARENA_PUSH(arena, results->findings, results->finding_count) = finding;
}

void results_absorb(struct results *results, struct results *part)
{
    struct arena *arena = &results->arena;
    for (size_t i = 0; i < part->grading_count; i++)
        results_add(results, part->gradings[i]);
    for (size_t i = 0; i < part->finding_count; i++)
        *ARENA_PUSH(arena, results->findings, results->finding_count) = part->findings[i];
    for (size_t i = 0; i < part->timing_count; i++)
        *ARENA_PUSH(arena, results->timings, results->timing_count) = part->timings[i];
    if (part->isolation)
        results->isolation = part->isolation;
    arena_absorb(arena, &part->arena);
    *part = (struct results){0};
}

void results_free(struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++)
        grading_free(results->gradings[i]);
    arena_free(&results->arena);
    *results = (struct results){0};
}
