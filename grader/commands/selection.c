/* Matching tests by pattern, and the verdict of a grading that left some out. */
#include "commands/selection.h"

#include "base/list.h"
#include "base/near_miss.h"
#include "base/path.h"
#include "base/text.h"
#include "judge/scoring.h"

enum { NAMES_SHOWN = 3 };

static bool by_whole_name(const char *pattern, const struct test *test)
{
    return text_is(pattern, test->name) || path_matches(LIST(pattern), test->name);
}

/* "large" for secret/large/3 */
static bool by_inner_name(const char *pattern, const struct test *test)
{
    for (const char *slash = test->name; (slash = strchr(slash + 1, '/'));) {
        if (path_matches(LIST(pattern), slash + 1))
            return true;
    }
    return false;
}

/* What a shell completes. */
static bool by_file(const char *real, const struct test *test)
{
    return real && ((test->input && path_within(test->input, real)) ||
                    (test->answer && text_is(test->answer, real)));
}

typedef bool matcher(const char *pattern, const struct test *test);

/* Whether any matches. */
static bool choose(matcher *matches, const char *pattern, const struct problem *problem,
                   bool *chosen)
{
    bool any = false;
    for (size_t i = 0; i < problem->test_count; i++) {
        bool match = matches(pattern, &problem->tests[i]);
        chosen[i] |= match;
        any |= match;
    }
    return any;
}

static bool refuse(const char *pattern, const struct problem *problem, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    SCOPED(list_free) struct list first = {0};
    for (size_t i = 0; i < problem->group_count; i++)
        list_add(&names, problem->groups[i].name);
    for (size_t i = 0; i < problem->test_count; i++) {
        list_add(&names, problem->tests[i].name);
        if (i <= NAMES_SHOWN)
            list_add(&first, i < NAMES_SHOWN ? problem->tests[i].name : "...");
    }
    const char *meant = near_miss(pattern, names.items);
    if (meant && *meant && !text_is(meant, pattern))
        return fail(err, 0, "--test %s matches no test of %s; did you mean %s?", pattern,
                    problem->id, meant);
    SCOPED(drop_text) char *examples = list_join(first.items, ", ");
    return fail(err, 0, "--test %s matches no test of %s, which has %s", pattern, problem->id,
                examples);
}

/* The looser ways of matching count only where the stricter ones find nothing. */
static bool choose_by(const char *given, struct problem *problem, bool *chosen, struct error *err)
{
    static matcher *const ways[] = {by_whole_name, by_inner_name, by_file};
    SCOPED(drop_text) char *pattern = xstrndup(given, strlen(given) - text_ends(given, "/"));
    SCOPED(drop_text) char *real = path_real(pattern);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *sought = ways[i] == by_file ? real : pattern;
        if (choose(ways[i], sought, problem, chosen))
            return true;
    }
    return refuse(given, problem, err);
}

bool selection_make(const char *const *patterns, struct problem *problem,
                    struct selection *selection, struct error *err)
{
    selection->problem = problem;
    if (!patterns)
        return true;
    bool *chosen = arena_alloc(&problem->arena, problem->test_count * sizeof *chosen);
    EACH (pattern, patterns) {
        if (!choose_by(*pattern, problem, chosen, err))
            return false;
    }
    selection->chosen = memchr(chosen, false, problem->test_count) ? chosen : NULL;
    return true;
}

static bool wants_test(const void *context, const struct outlook *outlook)
{
    const struct selection *selection = context;
    return selection->chosen[outlook->next] &&
           (!selection->fail_fast || scoring_test_matters(selection->problem, outlook));
}

void selection_restrict(const struct selection *selection, struct submission *submission)
{
    if (!selection->chosen)
        return;
    submission->wants_test = wants_test;
    submission->context = selection;
}

/* A package's rules may forgive a failure, or ignore a sample's; whoever chose it wants to know. */
void selection_conclude(const struct selection *selection, struct grading *grading)
{
    grading->partial = selection->chosen != NULL;
    if (!grading->partial || verdict_failed(grading->verdict))
        return;
    grading->verdict = VERDICT_SKIP; /* unless some test was judged */
    for (size_t i = 0; i < grading->test_count && !verdict_failed(grading->verdict); i++) {
        if (grading->tests[i].verdict != VERDICT_SKIP)
            grading->verdict = grading->tests[i].verdict;
    }
}
