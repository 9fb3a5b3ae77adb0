/* Grouping the submissions that went wrong in the same way, so that one comment serves them all. */
#include "base/buffer.h"
#include "base/hash.h"
#include "base/text.h"
#include "report/formatting.h"
#include "report/tally.h"

#include <stdio.h>

enum { MOST_NAMED_TESTS = 3, LONGEST_QUOTE = 40 };

struct wrong {
    struct digest symptoms;
    size_t grading;
};

static void hash_words(struct hash *hash, const char *text, const char *end)
{
    while (text += strspn(text, BLANKS), text < end) {
        size_t length = strcspn(text, BLANKS);
        hash_bytes(hash, text, length);
        text += length;
    }
}

static void hash_first_line(struct hash *hash, const char *text)
{
    if (text)
        hash_words(hash, text, strchrnul(text, '\n'));
}

/* The name of the exception that ended a run, such as "IndexError"; or "". */
static struct words exception_of(const struct test_result *test)
{
    struct words name = {""};
    const char *at = test->verdict == VERDICT_RTE && test->message ? test->message : "";
    for (size_t length = 0; *(at += strspn(at, BLANKS ":")); at += length) {
        struct words word;
        length = strcspn(at, BLANKS ":");
        snprintf(word.text, sizeof word.text, "%.*s", (int)LESSER(length, sizeof word.text - 1),
                 at);
        if ((text_ends(word.text, "Error") || text_ends(word.text, "Exception")) &&
            !text_is(word.text, "Exception"))
            name = word;
    }
    return name;
}

/* Of a run that passed a limit, the output and the reason depend on when it was stopped. */
static void hash_failure(struct hash *hash, const struct test_result *test)
{
    const char *output = test->evidence ? test->evidence->found.text : NULL;
    hash_text(hash, test->name);
    hash_text(hash, verdict_id(test->verdict));
    if (test->verdict == VERDICT_TLE || test->verdict == VERDICT_MLE)
        return;
    if (output)
        hash_words(hash, output, output + strlen(output));
    if (!output || test->verdict != VERDICT_WA)
        hash_first_line(hash, test->message);
    hash_text(hash, exception_of(test).text);
}

static struct digest symptoms_of(const struct grading *grading)
{
    struct hash hash = {0};
    hash_text(&hash, verdict_id(grading->verdict));
    hash_number(&hash, grading->score);
    if (grading->verdict == VERDICT_CE)
        hash_first_line(&hash, grading_first_error(grading));
    for (size_t i = 0; i < grading->test_count; i++) {
        if (verdict_failed(grading->tests[i].verdict))
            hash_failure(&hash, &grading->tests[i]);
    }
    return hash_finish(&hash);
}

static void describe(struct mistake *mistake, const struct grading *example, struct arena *arena)
{
    SCOPED(buffer_free) struct buffer words = {0};
    size_t failures = 0;
    buffer_add_text(&words, format_outcome(example));
    for (size_t i = 0; i < example->test_count; i++) {
        if (verdict_failed(example->tests[i].verdict) && failures++ < MOST_NAMED_TESTS)
            buffer_format(&words, "%s%s", failures == 1 ? "; fails " : ", ",
                          example->tests[i].name);
    }
    if (failures > MOST_NAMED_TESTS)
        buffer_format(&words, " and %s",
                      format_count(failures - MOST_NAMED_TESTS, "more test").text);
    const char *reason =
        example->verdict == VERDICT_CE ? grading_first_error(example) : grading_reason(example);
    mistake->failure = arena_text(arena, buffer_text(&words));
    mistake->reason = arena_format(arena, "%.*s", (int)strcspn(reason, "\n"), reason);
    const struct test_result *test = grading_failure(example);
    if (test && !strstr(mistake->reason, exception_of(test).text))
        mistake->reason = arena_format(arena, "%s: %s", mistake->reason, exception_of(test).text);
    /* A checker's reason need not tell one wrong output from another. */
    const struct excerpt *found = test && test->evidence ? &test->evidence->found : NULL;
    if (found && found->text && *found->text && test->verdict == VERDICT_WA &&
        !found->mark_length && !found->cut_before) {
        SCOPED(drop_text)
        char *start = text_excerpt(found->text, strcspn(found->text, "\n"), LONGEST_QUOTE);
        mistake->reason =
            arena_format(arena, "%s; the output begins \"%s\"", mistake->reason, start);
    }
}

static int by_symptoms(const void *a, const void *b)
{
    const struct wrong *left = a, *right = b;
    int order = strcmp(left->symptoms.hex, right->symptoms.hex);
    return order ? order : ORDER(left->grading, right->grading);
}

static int by_size(const void *a, const void *b)
{
    const struct mistake *left = a, *right = b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return ORDER(*left->members, *right->members);
}

void mistakes_group(const struct results *results, struct problem_tally *tally, struct arena *arena)
{
    SCOPED(drop_memory) struct wrong *wrongs = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tally->graded; i++) {
        const struct grading *grading = results->gradings[tally->gradings[i]];
        if (verdict_failed(grading->verdict) || grading_failure(grading))
            *PUSH(wrongs, count) = (struct wrong){symptoms_of(grading), tally->gradings[i]};
    }
    SORT(wrongs, count, by_symptoms);
    for (size_t i = 0; i < count; i++) {
        if (!i || !text_is(wrongs[i].symptoms.hex, wrongs[i - 1].symptoms.hex))
            describe(ARENA_PUSH(arena, tally->mistakes, tally->mistake_count),
                     results->gradings[wrongs[i].grading], arena);
        struct mistake *mistake = &tally->mistakes[tally->mistake_count - 1];
        *ARENA_PUSH(arena, mistake->members, mistake->count) = wrongs[i].grading;
    }
    SORT(tally->mistakes, tally->mistake_count, by_size);
}
