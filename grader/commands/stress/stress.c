/* `grader stress [PROBLEM] SUBMISSION` */
#include "commands/commands.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "commands/save.h"
#include "commands/stress/setup.h"
#include "judge/explain.h"

#include <inttypes.h>

enum { FULL_SCORE = 100, SHOWN_ANSWER_MIB = 1, SHOWN_TROUBLE_BYTES = 400 };

struct stress {
    const struct request *request;
    struct results *results;
    struct prepared_problem prepared;
    struct stress_programs programs;
    struct submission submission; /* its grading belongs to the results */
    struct save_target target;
    struct search_outcome outcome;
};

static void drop_stress(struct stress *stress)
{
    search_outcome_free(&stress->outcome);
    stress_programs_free(&stress->programs);
    prepared_problem_free(&stress->prepared);
}

PRINTF_LIKE(4, 5)
static void report(const struct stress *stress, enum severity severity, enum finding_kind kind,
                   const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    results_add_finding(stress->results,
                        (struct finding){.severity = severity, .kind = kind, .message = message});
}

static const char *name_of(struct arena *arena, const struct attempt *attempt)
{
    return arena_format(arena, "seed %" PRId64 ", size %" PRId64, attempt->seed, attempt->size);
}

/* A compile error or a missing toolchain is the grading's verdict, and there is no search. */
static bool build_submission(struct stress *stress)
{
    bool built = submission_build(&stress->submission, stress->request->judging.no_cache,
                                  &stress->programs.submission);
    struct grading *grading = stress->submission.grading;
    results_add(stress->results, grading);
    grading->max_score = FULL_SCORE;
    grading->verdict = built ? VERDICT_AC : grading->verdict;
    return built;
}

static void explain(const struct stress *stress, struct test_result *result)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct error err;
    if (attempt_stage(&stress->programs, &stress->outcome.last, &staged, &err))
        explain_failure(&pool, &stress->submission, &staged.test, stress->request->judging.no_cache,
                        result);
    else
        report(stress, SEVERITY_WARNING, FINDING_NOT_EXPLAINED, "%s", err.text);
}

/* The exact bytes, unless a NUL would cut them short or they pass the limit. */
static const char *keep_text(struct arena *arena, const struct buffer *bytes, size_t limit)
{
    const char *text = buffer_text(bytes);
    if (bytes->length <= limit && strlen(text) == bytes->length)
        return arena_text(arena, text);
    return arena_take(arena, text_excerpt(text, bytes->length, limit));
}

static void report_failure(const struct stress *stress)
{
    const struct attempt *failure = &stress->outcome.last;
    struct grading *grading = stress->submission.grading;
    struct test_result *result = ARENA_PUSH(&grading->arena, grading->tests, grading->test_count);
    *result = test_result_copy(&grading->arena, &failure->result);
    result->name = name_of(&grading->arena, failure);
    if (stress->request->explain)
        explain(stress, result);
    grading->verdict = result->verdict;
    grading->cpu_us = result->cpu_us;
    grading->memory_bytes = result->memory_bytes;

    struct arena *arena = &stress->results->arena;
    struct counterexample *found = arena_alloc(arena, sizeof *found);
    SCOPED(drop_text) char *command = stress_command(stress->request, failure);
    *found = (struct counterexample){
        .input = keep_text(arena, &failure->input, SIZE_MAX),
        .message = arena_text(arena, result->message),
        .command = arena_text(arena, command),
        .verdict = result->verdict,
        .seed = failure->seed,
        .size = failure->size,
        .raw_input = raw_input_copy(arena, buffer_text(&failure->input), failure->input.length)};
    enum problem_kind kind = stress->prepared.problem.kind;
    if (kind != KIND_INTERACTIVE && kind != KIND_COMMUNICATION) { /* a dialogue is not kept */
        if (stress->programs.reference)
            found->expected = keep_text(arena, &failure->expected, SHOWN_ANSWER_MIB * MIB);
        found->found = arena_text(arena, failure->found);
        if (result->evidence) {
            found->expected_part = excerpt_copy(arena, result->evidence->expected);
            found->found_part = excerpt_copy(arena, result->evidence->found);
        }
    }
    stress->results->counterexample = found;
}

static void report_trouble(const struct stress *stress)
{
    const struct attempt *last = &stress->outcome.last;
    struct grading *grading = stress->submission.grading;
    SCOPED(drop_text)
    char *input = text_excerpt(buffer_text(&last->input), last->input.length, SHOWN_TROUBLE_BYTES);
    SCOPED(drop_text) char *command = stress_command(stress->request, last);
    const char *advice =
        last->outcome == ATTEMPT_JUDGE_ERROR
            ? ""
            : "\nMend it, or pass --size LEAST..MOST if it is not meant for this size.";
    grading->verdict = VERDICT_JE;
    grading->message = arena_format(&grading->arena, "With %s, %s%s\nTo see it again: %s%s%s",
                                    name_of(&grading->arena, last), last->trouble, advice, command,
                                    *input ? "\nThe input:\n" : "", input);
}

/* A search that found nothing may have tried less than its number of runs suggests. */
static void warn_of_variety(const struct stress *stress)
{
    const struct search_outcome *outcome = &stress->outcome;
    if (outcome->all_alike && outcome->runs > 1)
        report(stress, SEVERITY_WARNING, FINDING_SAME_INPUT,
               "all %" PRId64 " runs were on the same input; %s", outcome->runs,
               stress->prepared.problem.jury.generator.path
                   ? "make the generator use the seed that it is given"
                   : "give a generator in the recipe a seed, as in `rand-{1..5} gen {i}`");
    if (outcome->unfit)
        report(stress, SEVERITY_WARNING, FINDING_UNFIT_INPUTS,
               "%" PRId64 " more seeds gave no valid input; with the first, %s", outcome->unfit,
               outcome->unfit_reason);
}

static void warn_of_search(const struct stress *stress)
{
    const struct search_outcome *outcome = &stress->outcome;
    const struct jury_programs *jury = &stress->programs.jury;
    bool failed = outcome->last.outcome == ATTEMPT_FAILED;
    for (size_t i = 0; i < jury->count; i++) {
        if (jury->items[i]->state == BUILD_SKIPPED)
            report(stress, SEVERITY_WARNING, FINDING_SKIPPED_VALIDATOR, "%s is skipped: %s",
                   jury->items[i]->source->name, jury->items[i]->reason.text);
    }
    if (!failed && !outcome->last.trouble)
        warn_of_variety(stress);
    if (!failed && stress->programs.unchecked)
        report(stress, SEVERITY_WARNING, FINDING_NO_ACCEPTED_SOLUTION,
               "only crashes and limits were looked for; to check the outputs, pass --reference "
               "FILE or --checker FILE");
    if (outcome->last.like)
        report(stress, SEVERITY_NOTE, FINDING_FROM_RECIPE, "the input comes from the recipe of %s",
               outcome->last.like->name);
    if (outcome->too_large.trouble)
        report(stress, SEVERITY_WARNING, FINDING_SIZES_LOWERED,
               "sizes were then kept to %" PRId64 ", because with %s, %s", outcome->most_size,
               name_of(&stress->results->arena, &outcome->too_large), outcome->too_large.trouble);
    if (outcome->shrunk)
        report(stress, SEVERITY_NOTE, FINDING_SHRUNK, "the input is shrunk from the generator's");
    if (failed && !jury_built_validators(jury))
        report(stress, SEVERITY_NOTE, FINDING_NO_VALIDATOR,
               "with --validator FILE, the input itself would be shrunk too");
    if (outcome->out_of_time)
        report(stress, SEVERITY_NOTE, FINDING_OUT_OF_TIME,
               "time ran out%s; --duration SECONDS gives it more",
               failed ? " while looking for a smaller input" : "");
}

/* The counterexample is shown whether or not this works. */
static bool save(const struct stress *stress)
{
    SCOPED(list_free) struct list paths = {0};
    struct error err;
    bool saved = save_test(&stress->target, &stress->programs, &stress->outcome.last,
                           (struct subtask_tests){0}, "stress", &paths, &err);
    EACH (path, paths.items)
        report(stress, SEVERITY_NOTE, FINDING_SAVED, "saved as %s, with %s answer", *path,
               stress->programs.reference ? "its" : "no");
    if (!saved)
        report(stress, SEVERITY_ERROR, FINDING_NOT_SAVED, "--save: %s", err.text);
    return saved;
}

/* For a search that found nothing: NULL, unless it hardly looked. */
static const char *why_unproven(const struct search_outcome *outcome)
{
    enum { MANY_RUNS = 10 };
    if (!outcome->runs && outcome->unfit)
        return "The recipe gave no valid input for any new seed; pass --generator FILE.";
    if (!outcome->runs && !interrupted())
        return "No input was tried in the time given; pass a longer --duration.";
    return outcome->all_alike && outcome->runs >= MANY_RUNS
               ? "The generator gave the same input for every seed, so nothing was searched."
               : NULL;
}

static enum status search(struct stress *stress)
{
    const struct request *request = stress->request;
    struct search_bounds bounds = request->stress.bounds;
    bounds.seed = request->stress.seeded ? bounds.seed : 1;
    search_run(&stress->programs, bounds, &request->judging, &stress->outcome);
    stress->results->stress_runs = stress->outcome.runs;
    warn_of_search(stress);
    if (stress->outcome.last.outcome == ATTEMPT_FAILED) {
        report_failure(stress);
        if (request->stress.save && !interrupted() && !save(stress))
            return STATUS_JUDGE_ERROR;
    } else if (stress->outcome.last.trouble) {
        report_trouble(stress);
    } else if (why_unproven(&stress->outcome)) {
        stress->submission.grading->verdict = VERDICT_JE;
        stress->submission.grading->message = why_unproven(&stress->outcome);
    } else {
        stress->submission.grading->score = FULL_SCORE;
    }
    return command_status(stress->results);
}

/* Everything that can be refused before anything is built. */
static bool set_up(struct stress *stress, struct error *err)
{
    const struct request *request = stress->request;
    const char *operand = stress_problem_operand(request);
    struct problem *problem = &stress->prepared.problem;
    if (!stress_load(request, &stress->prepared, err))
        return false;
    stress->programs.prepared = stress->submission.prepared = &stress->prepared;
    stress->programs.random_inputs.without_recipes = request->stress.generator;
    /* A package's own checker may count on the jury's answer. */
    stress->programs.unchecked =
        !problem->jury.main_solution && !request->overrides.checker && problem_has_outputs(problem);
    stress->programs.pattern = &problem->tests[problem->test_count - 1];
    stress->submission.source =
        command_submission(request, &stress->prepared, request->operands[operand ? 1 : 0]);
    stress->submission.source.is_outputs = false; /* new inputs need the program that makes them */
    const struct language *language = NULL;
    return program_language(&stress->submission.source, &language, err) &&
           (!request->stress.save ||
            save_choose(request->stress.save, operand, problem, &stress->target, err));
}

enum status command_stress(const struct request *request, struct results *results,
                           struct error *err)
{
    SCOPED(drop_stress) struct stress stress = {.request = request, .results = results};
    if (!set_up(&stress, err))
        return STATUS_WRONG_CALL;
    if (!command_prepare(request, &stress.prepared, err) ||
        !stress_programs_build(&stress.programs, &request->judging, err))
        return command_note_isolation(results, err) ? STATUS_WRONG_CALL : STATUS_JUDGE_ERROR;
    if (request->build.debug)
        results_add_finding(results, (struct finding){.severity = SEVERITY_NOTE,
                                                      .kind = FINDING_DEBUG,
                                                      .file = stress.submission.source.name,
                                                      .message = "this is a debug build"});
    enum status status = build_submission(&stress) ? search(&stress) : command_status(results);
    return command_note_isolation(results, err) ? status : STATUS_JUDGE_ERROR;
}
