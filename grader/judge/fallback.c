/* Jury solutions that may be in an older language than they seem, as unmarked Python 2 is. */
#include "judge/fallback.h"

#include "base/text.h"
#include "compile/standards.h"

/* The first test that fails in a way that the package does not promise, or NULL. */
static const struct test_result *surprise(const struct submission *submission)
{
    const struct grading *grading = submission->grading;
    for (size_t i = 0; i < grading->test_count; i++) {
        enum verdict verdict = grading->tests[i].verdict;
        if ((verdict == VERDICT_WA || verdict == VERDICT_RTE) &&
            !(submission->source.fallback.promised & VERDICT_BIT(verdict)))
            return &grading->tests[i];
    }
    return NULL;
}

static bool points_to_fallback(const struct submission *submission, const char *error)
{
    const struct language *language = NULL;
    struct error ignored; /* it has just been graded in that language */
    SCOPED(list_free) struct list ids = {0};
    if (language_find(submission->grading->language, &language, &ignored))
        standards_suggested(language, error, &ids);
    return list_has(ids.items, submission->source.fallback.language);
}

static const char *last_line(const char *text)
{
    const char *line = text;
    for (const char *end = text; (end = strchr(end, '\n')) && end[1];)
        line = ++end;
    return line;
}

const char *fallback_wanted(struct submission *submission)
{
    const char *id = submission->source.fallback.language;
    struct grading *grading = submission->grading;
    const struct language *language = NULL;
    const struct toolchain *toolchain = NULL;
    struct error why_not;
    if (!id || !grading->language ||
        (submission->source.fallback.promised & VERDICT_BIT(VERDICT_CE)) ||
        text_is(grading->language, id) || !language_find(id, &language, &why_not))
        return NULL;
    const struct test_result *test = surprise(submission);
    if (toolchain_find(language, &toolchain, &why_not))
        return test ? id : NULL; /* one that did not compile was tried when it was built */
    const char *error = grading->verdict == VERDICT_CE         ? grading->compile_message
                        : test && test->verdict == VERDICT_RTE ? test->message
                                                               : NULL;
    if (!error || !points_to_fallback(submission, error))
        return NULL;
    const char *line = last_line(error);
    submission->skipped =
        arena_format(&grading->arena, "it fails the way that %s code does (%.*s), and %s",
                     language->name, (int)strcspn(line, "\n"), line, why_not.text);
    return NULL;
}

static bool is_better(const struct submission *submission, const struct grading *second)
{
    const struct test_result *before = surprise(submission);
    enum verdict now = second->tests[before - submission->grading->tests].verdict;
    if (second->verdict == VERDICT_CE || now == VERDICT_RTE)
        return false;
    return now == VERDICT_AC ||
           (before->verdict == VERDICT_RTE && points_to_fallback(submission, before->message));
}

void fallback_choose(struct submission *submission, struct grading *second)
{
    struct grading *first = submission->grading;
    if (!is_better(submission, second)) {
        grading_free(second);
        return;
    }
    const struct test_result *test = surprise(submission);
    submission->fell_back =
        arena_format(&second->arena, "run as %s, because as %s it gets %s on %s", second->language,
                     first->language, verdict_id(test->verdict), test->name);
    submission->grading = second;
    grading_free(first);
}
