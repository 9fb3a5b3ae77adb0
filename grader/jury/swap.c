/* Evidence that a checker has accepted a wrong output. */
#include "jury/swap.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/text.h"

#define CONCLUSIVE "with the two swapped, the checker itself finds fault with that output"

static bool earns_as_much(const struct check_result *found, const struct check_result *jury)
{
    return found->verdict == VERDICT_AC && found->given.kind == jury->given.kind &&
           found->given.value == jury->given.value;
}

static char *read_evidence(const struct check_result *swapped)
{
    const char *claim =
        swapped->jury_at_fault ? CONCLUSIVE
        : swapped->verdict == VERDICT_WA
            ? "with the two swapped, the checker rejects the jury's, so one of them is wrong"
            : "with the two swapped, the checker fails";
    bool has_reason = swapped->message && *swapped->message;
    return xformat("%s%s%s", claim, has_reason ? ": " : "", has_reason ? swapped->message : "");
}

bool swap_check(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                const struct test *test, int output, char **evidence, struct error *err)
{
    *evidence = NULL;
    if (!prepared->checker.compiled || !test->answer || !problem_has_outputs(&prepared->problem))
        return true;
    SCOPED(drop_fd) int answer = -1;
    if (!clean_text_open(test->answer, &answer, err))
        return false;
    SCOPED(drop_text) char *output_path = xformat("/proc/self/fd/%d", output);
    struct test swapped_test = *test;
    swapped_test.answer = output_path;
    SCOPED(check_result_free) struct check_result swapped = {0};
    if (!test_check_output(pool, prepared, &swapped_test, answer, &swapped, err))
        return false;
    if (swapped.verdict == VERDICT_AC || swapped.hung)
        return true;
    /* An answer may be mere notes for the checker, and a worse output may earn fewer points. */
    SCOPED(check_result_free) struct check_result jury = {0};
    SCOPED(check_result_free) struct check_result found = {0};
    if (!test_check_output(pool, prepared, test, answer, &jury, err) ||
        !test_check_output(pool, prepared, test, output, &found, err))
        return false;
    if (jury.verdict == VERDICT_AC && earns_as_much(&found, &jury))
        *evidence = read_evidence(&swapped);
    return true;
}

bool swap_is_conclusive(const char *evidence)
{
    return text_starts(evidence, CONCLUSIVE);
}
