/*
 * Verifying the checker on outputs that are almost right. Several may be right, so one that it
 * accepts is called wrong only with evidence.
 */
#include "commands/verify/verify.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "commands/verify/alter.h"
#include "commands/verify/stored.h"
#include "compile/warm.h"
#include "judge/workers.h"

enum {
    LARGEST_ANSWER = 64 * 1024,
    LARGEST_INPUT = 1024 * 1024,
    MOST_READ = 64,       /* answers, to choose from */
    MOST_TESTS = 8,       /* whose lists are altered */
    TOKEN_TESTS = 3,      /* of those, whose tokens are too */
    BORROWED = 3,         /* other tests' answers that are tried on each */
    SLOW_START_SHARE = 3, /* a checker that is slow to start gets this much fewer */
    MOST_NOTED = 3,
};

struct example {
    const struct test *test;
    const char *input, *answer;
};

struct near_miss {
    const struct test *test;
    struct alteration alteration;
    struct check_result result;
    char *evidence;
};

struct trial {
    struct verification *verification;
    struct arena arena;
    struct example *examples;
    size_t example_count;
    struct near_miss *misses;
    size_t count;
    _Atomic bool hung;
};

static void drop_trial(struct trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        check_result_free(&trial->misses[i].result);
        free(trial->misses[i].evidence);
    }
    arena_free(&trial->arena);
}

static const char *read_small(struct trial *trial, const char *path, size_t limit)
{
    SCOPED(buffer_free) struct buffer text = {0};
    return clean_text_read(path, limit, &text, IGNORE_ERROR)
               ? arena_text(&trial->arena, buffer_text(&text))
               : NULL;
}

/* Small tests make readable witnesses, and leave many outputs that are nearly right. */
static void choose_examples(struct trial *trial, const struct test *const *tests, size_t count)
{
    SCOPED(drop_memory) const struct test **by_size = verify_by_size(tests, count);
    for (size_t i = 0; i < LESSER(count, MOST_READ); i++) {
        struct example example = {by_size[i], NULL,
                                  read_small(trial, by_size[i]->answer, LARGEST_ANSWER)};
        bool is_new = example.answer != NULL;
        for (size_t k = 0; k < trial->example_count && is_new; k++)
            is_new = !text_is(trial->examples[k].answer, example.answer);
        if (is_new && (example.input = read_small(trial, example.test->input, LARGEST_INPUT)))
            *ARENA_PUSH(&trial->arena, trial->examples, trial->example_count) = example;
    }
}

/* The shortest, such as "-1" or "NO", are the ones that a checker may take on trust. */
static void borrow_answers(struct trial *trial, const struct example *own, struct alterations *made)
{
    const struct example *taken[BORROWED] = {0};
    for (size_t n = 0; n < BORROWED; n++) {
        for (size_t i = 0; i < trial->example_count; i++) {
            const struct example *other = &trial->examples[i];
            bool is_free = other != own;
            for (size_t k = 0; k < n; k++)
                is_free = is_free && other != taken[k];
            if (is_free && (!taken[n] || strlen(other->answer) < strlen(taken[n]->answer)))
                taken[n] = other;
        }
        if (taken[n])
            *ARENA_PUSH(&trial->arena, made->items, made->count) = (struct alteration){
                taken[n]->answer,
                arena_format(&trial->arena, "that of %s in its place", taken[n]->test->name), 0,
                NULL};
    }
}

static bool has_several_tokens(const char *text)
{
    text += strspn(text, BLANKS);
    text += strcspn(text, BLANKS);
    return text[strspn(text, BLANKS)];
}

static void plan(struct trial *trial)
{
    const struct program *checker = &trial->verification->prepared.checker;
    size_t share = checker->toolchain->runtime && !warm_suits(checker) ? SLOW_START_SHARE : 1;
    size_t tokens_left = TOKEN_TESTS / share;
    for (size_t i = 0; i < LESSER(trial->example_count, MOST_TESTS / share); i++) {
        const struct example *example = &trial->examples[i];
        struct alterations made = {0};
        borrow_answers(trial, example, &made);
        alter_list(&trial->arena, example->answer, &made);
        bool several = has_several_tokens(example->answer);
        if (tokens_left && (several || i < 2)) {
            alter_tokens(&trial->arena, example->answer, example->input, &made);
            tokens_left -= several;
        }
        for (size_t k = 0; k < made.count; k++)
            *ARENA_PUSH(&trial->arena, trial->misses, trial->count) =
                (struct near_miss){.test = example->test, .alteration = made.items[k]};
    }
}

static bool try_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    struct trial *trial = context;
    const struct verification *verification = trial->verification;
    struct near_miss *miss = &trial->misses[index];
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(drop_fd) int output = -1;
    if (trial->hung)
        return true;
    buffer_add_text(&text, miss->alteration.output);
    if (!verify_scratch_file(&text, &output, err) ||
        !stored_check_output(verification->store, pool, &verification->prepared, miss->test, output,
                             &miss->result, err) ||
        (miss->result.verdict == VERDICT_AC &&
         !stored_swap_check(verification->store, pool, &verification->prepared, miss->test, output,
                            &miss->evidence, err)))
        return fail_in(err, "checking %s", miss->test->name);
    if (miss->result.hung)
        trial->hung = true;
    return true;
}

static bool is_in_some_answer(const struct trial *trial, const char *token)
{
    for (size_t i = 0; i < trial->example_count; i++) {
        SCOPED(list_free) struct list tokens = list_of_pieces(trial->examples[i].answer, BLANKS);
        if (list_has(tokens.items, token))
            return true;
    }
    return false;
}

/*
 * Whether 0 or -1 passes for one particular number, as an index that wraps around does: the jury
 * never prints it, and every other number in that place is rejected.
 */
static bool passes_for_another(const struct trial *trial, const struct near_miss *miss)
{
    const struct alteration *own = &miss->alteration;
    if (!own->token || !list_has(LIST("0", "-1"), own->number) || miss->result.given.kind)
        return false;
    size_t rejected = 0;
    EACH_IN (other, trial->misses, trial->count) {
        if (other == miss || other->test != miss->test || other->alteration.token != own->token)
            continue;
        if (other->result.verdict == VERDICT_AC)
            return false;
        rejected++;
    }
    return rejected >= 3 && !is_in_some_answer(trial, own->number);
}

static const char *describe(struct trial *trial, const struct near_miss *miss)
{
    enum { LONGEST_SHOWN = 60 };
    const char *output = miss->alteration.output;
    SCOPED(drop_text) char *whole = text_replace(output, "\n", " ");
    const char *trimmed = text_trim(whole);
    SCOPED(drop_text) char *shown = text_excerpt(trimmed, strlen(trimmed), LONGEST_SHOWN);
    return arena_format(&trial->arena, "\"%s\" on %s (the jury's answer with %s)", shown,
                        miss->test->name, miss->alteration.description);
}

static void report(struct trial *trial)
{
    struct verification *verification = trial->verification;
    SCOPED(buffer_free) struct buffer unproven = {0};
    size_t unproven_count = 0;
    EACH_IN (miss, trial->misses, trial->count) {
        if (miss->result.verdict == VERDICT_JE)
            verify_report_crash(verification, &miss->result, describe(trial, miss),
                                miss->alteration.description);
        else if (miss->evidence)
            verify_report_lenient(verification, describe(trial, miss), miss->test, miss->evidence);
        else if (miss->result.verdict != VERDICT_AC || miss->result.given.kind)
            continue;
        else if (passes_for_another(trial, miss))
            verify_report_lenient(verification, describe(trial, miss), miss->test,
                                  "it rejects every other number there, and no answer of the "
                                  "jury holds this one; look for a missing check of the range");
        else if (unproven_count++ < MOST_NOTED)
            buffer_format(&unproven, "\n%s", describe(trial, miss));
    }
    if (unproven_count)
        verify_report(
            verification, SEVERITY_NOTE, FINDING_LENIENT_CHECKER,
            verification->prepared.problem.checker.source.path,
            "the checker accepts %zu of %zu near misses, which may be right too, such as:%s",
            unproven_count, trial->count, unproven.bytes);
}

bool verify_near_misses(struct verification *verification, const struct test *const *tests,
                        size_t count)
{
    SCOPED(drop_trial) struct trial trial = {.verification = verification};
    choose_examples(&trial, tests, count);
    plan(&trial);
    if (!workers_each(verification->options->jobs, trial.count, try_one, &trial, verification->err))
        return false;
    report(&trial);
    return true;
}
