/* Verifying that no subtask falls to a fixed output, or to an easier subtask's solution. */
#include "commands/verify/verify.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/text.h"
#include "commands/verify/stored.h"
#include "judge/workers.h"
#include "source/bundle.h"

enum { LONGEST_CONSTANT = 1024, MOST_COMPARED = 32 };

struct subtask {
    const struct group *group;
    const struct test **tests; /* distinct, the smallest first; with those that it requires */
    size_t count;
    const struct test *own;       /* its last test, which has its arguments for the validators */
    char *constant;               /* an output that passes them all, or NULL */
    const struct subtask *easier; /* whose bounds they all keep, or NULL */
};

struct subtasks {
    struct verification *verification;
    const struct jury_programs *validators;
    struct subtask *items;
    size_t count;
};

static void drop_subtasks(struct subtasks *subtasks)
{
    for (size_t i = 0; i < subtasks->count; i++) {
        free(subtasks->items[i].tests);
        free(subtasks->items[i].constant);
    }
    free(subtasks->items);
}

static void add_subtask(struct subtasks *subtasks, size_t index)
{
    const struct problem *problem = &subtasks->verification->prepared.problem;
    struct subtask subtask = {.group = &problem->groups[index]};
    SCOPED(drop_memory) const struct test **tests = NULL;
    SCOPED(drop_memory) bool *taken = xcalloc(problem->test_count, sizeof *taken);
    EACH_IN (test, problem->tests, problem->test_count) {
        bool counts = problem_group_within(problem, test->group, index);
        subtask.own = counts ? test : subtask.own;
        for (size_t i = 0; i < subtask.group->required_count; i++)
            counts |= problem_group_within(problem, test->group, subtask.group->required[i]);
        if (counts && !taken[test->same_as])
            *PUSH(tests, subtask.count) = test;
        taken[test->same_as] |= counts;
    }
    subtask.tests = verify_by_size(tests, subtask.count);
    if (subtask.own)
        *PUSH(subtasks->items, subtasks->count) = subtask;
    else
        free(subtask.tests);
}

static bool passes(const struct verification *verification, struct sandbox_pool *pool,
                   const struct test *test, int output, bool *passed, struct error *err)
{
    SCOPED(check_result_free) struct check_result result = {0};
    if (!stored_check_output(verification->store, pool, &verification->prepared, test, output,
                             &result, err))
        return false;
    *passed = result.verdict == VERDICT_AC && result.given.kind == GIVEN_NONE;
    return true;
}

/* With one test, any answer is constant; it is a weakness if the same one fits another test too. */
static bool is_shared(const struct problem *problem, const struct test *test, const char *answer)
{
    for (size_t i = 0; i < LESSER(problem->test_count, 1000); i++) {
        SCOPED(buffer_free) struct buffer other = {0};
        if (problem->tests[i].same_as != test->same_as && problem->tests[i].answer &&
            clean_text_read(problem->tests[i].answer, LONGEST_CONSTANT, &other, IGNORE_ERROR) &&
            text_is(buffer_text(&other), answer))
            return true;
    }
    return false;
}

/* Tries the shortest of its answers. */
static bool find_constant(const struct verification *verification, struct sandbox_pool *pool,
                          struct subtask *subtask, struct error *err)
{
    SCOPED(buffer_free) struct buffer shortest = {0};
    for (size_t i = 0; i < subtask->count; i++) {
        SCOPED(buffer_free) struct buffer answer = {0};
        if (!subtask->tests[i]->answer)
            return true;
        if (clean_text_read(subtask->tests[i]->answer, LONGEST_CONSTANT, &answer, IGNORE_ERROR) &&
            answer.length && (!shortest.length || answer.length < shortest.length)) {
            buffer_resize(&shortest, 0);
            buffer_add(&shortest, answer.bytes, answer.length);
        }
    }
    SCOPED(drop_fd) int output = -1;
    bool passed = shortest.length &&
                  (subtask->count > 1 ||
                   is_shared(&verification->prepared.problem, subtask->own, shortest.bytes));
    if (passed && !verify_scratch_file(&shortest, &output, err))
        return false;
    for (size_t i = 0; i < subtask->count && passed; i++) {
        if (!passes(verification, pool, subtask->tests[i], output, &passed, err))
            return false;
    }
    subtask->constant = passed ? buffer_take(&shortest) : NULL;
    return true;
}

/* Whether the validators accept all the tests of one subtask as tests of another. */
static bool all_fit(const struct subtasks *subtasks, struct sandbox_pool *pool,
                    const struct subtask *these, const struct subtask *in, bool *fit,
                    struct error *err)
{
    *fit = true;
    for (size_t i = these->count; i-- > 0 && *fit;) {
        struct test test = *in->own;
        test.input = these->tests[i]->input;
        SCOPED(validity_free) struct validity validity = {0};
        if (!stored_validate_input(subtasks->verification->store, pool, subtasks->validators, &test,
                                   &validity, err))
            return false;
        *fit = validity.kind == INPUT_VALID;
    }
    return true;
}

static bool some_validator_names(const struct jury *jury, const char *word)
{
    bool named = false;
    for (size_t i = 0; i < jury->validator_count && !named; i++) {
        SCOPED(bundle_free) struct bundle bundle = {0};
        bundle_gather(&jury->validators[i].source, &bundle, IGNORE_ERROR);
        for (size_t k = 0; k < bundle.file_count; k++)
            named |= !text_is(bundle.files[k].name, "testlib.h") &&
                     text_has_word(bundle.files[k].bytes, word);
    }
    return named;
}

static void gather_args(const struct test *test, struct list *words)
{
    for (size_t i = 0; i < test->validator_args_count; i++) {
        list_add(words, test->validator_args[i].validator ? test->validator_args[i].validator : "");
        list_extend(words, test->validator_args[i].args);
        list_extend(words, test->validator_args[i].environment);
    }
}

/*
 * Whether the validators are told other bounds for the two. A group's name is passed unasked, so it
 * counts only if a validator has a use for it.
 */
static bool are_told_apart(const struct jury *jury, const struct test *a, const struct test *b)
{
    SCOPED(list_free) struct list first = {0};
    SCOPED(list_free) struct list second = {0};
    gather_args(a, &first);
    gather_args(b, &second);
    if (list_equal(first.items, second.items))
        return false;
    if (!first.items || !list_has(first.items, "--group"))
        return true;
    const char *name = first.items[first.count - 1];
    return some_validator_names(jury, "group") ||
           (!is_digit(*name) && some_validator_names(jury, name));
}

static bool find_easier(const struct subtasks *subtasks, struct sandbox_pool *pool,
                        struct subtask *subtask, struct error *err)
{
    const struct jury *jury = &subtasks->verification->prepared.problem.jury;
    for (const struct subtask *other = subtasks->items; other < subtask && !subtask->easier;
         other++) {
        bool fit = false, fit_back = false;
        if (other->group->max_score <= 0 || !are_told_apart(jury, other->own, subtask->own))
            continue;
        if (!all_fit(subtasks, pool, subtask, other, &fit, err) ||
            (fit && !all_fit(subtasks, pool, other, subtask, &fit_back, err)))
            return false;
        /* A later subtask that is narrower and worth less is itself the easier one. */
        if (fit && (fit_back || subtask->group->max_score >= other->group->max_score))
            subtask->easier = other;
    }
    return true;
}

static bool examine(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    const struct subtasks *subtasks = context;
    const struct problem *problem = &subtasks->verification->prepared.problem;
    struct subtask *subtask = &subtasks->items[index];
    bool is_typed = problem_has_outputs(problem) && problem->kind != KIND_OUTPUT_ONLY;
    return subtask->group->max_score <= 0 ||
           ((!is_typed || find_constant(subtasks->verification, pool, subtask, err)) &&
            (subtasks->count > MOST_COMPARED || !jury_can_validate(subtasks->validators) ||
             find_easier(subtasks, pool, subtask, err)));
}

static void report(struct verification *verification, const struct subtask *subtask)
{
    enum { LONGEST_SHOWN = 40 };
    const struct problem *problem = &verification->prepared.problem;
    const char *name = subtask->group->listed ? subtask->group->name : NULL;
    if (subtask->constant) {
        const char *output = text_trim(subtask->constant);
        SCOPED(drop_text) char *shown = text_excerpt(output, strlen(output), LONGEST_SHOWN);
        verify_report(
            verification, SEVERITY_WARNING, FINDING_CONSTANT_ANSWER, name ? name : problem->folder,
            "a program that always prints \"%s\" earns %s%s; add a test with another answer", shown,
            name ? "the subtask " : "the whole problem", name ? name : "");
    }
    if (subtask->easier)
        verify_report(verification, SEVERITY_WARNING, FINDING_WEAK_SUBTASK, name,
                      "every test of %s is within the bounds of %s, so a solution for that earns "
                      "this subtask too; add a test beyond them",
                      name, subtask->easier->group->name);
}

bool verify_subtasks(struct verification *verification, const struct jury_programs *validators)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(drop_subtasks) struct subtasks subtasks = {verification, validators, NULL, 0};
    for (size_t i = 1; i < problem->group_count; i++) {
        if (problem->groups[i].listed && !problem->groups[i].score_ignored)
            add_subtask(&subtasks, i);
    }
    if (!subtasks.count)
        add_subtask(&subtasks, 0);
    if (!workers_each(verification->options->jobs, subtasks.count, examine, &subtasks,
                      verification->err))
        return false;
    for (size_t i = 0; i < subtasks.count; i++)
        report(verification, &subtasks.items[i]);
    return true;
}
