/* What a check or a search came to. Only what was really checked is shown as good. */
#include "report/conclusion.h"

#include "report/contents.h"

size_t results_count_findings(const struct results *results, enum severity severity)
{
    size_t count = 0;
    for (size_t i = 0; i < results->finding_count; i++)
        count += results->findings[i].severity == severity;
    return count;
}

static bool has_finding(const struct results *results, enum finding_kind kind)
{
    for (size_t i = 0; i < results->finding_count; i++) {
        if (results->findings[i].kind == kind)
            return true;
    }
    return false;
}

bool results_are_verified(const struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->verdict == VERDICT_JE || (grading->expected && !grading->as_expected))
            return false;
    }
    return !results_count_findings(results, SEVERITY_ERROR);
}

/* A good outcome is less than good while there are warnings to read. */
static struct conclusion good(const struct results *results, struct arena *arena,
                              const char *headline)
{
    size_t warnings = results_count_findings(results, SEVERITY_WARNING);
    if (!warnings)
        return (struct conclusion){TONE_GOOD, .headline = headline};
    headline = arena_format(arena, "%s, with %s", headline, format_count(warnings, "warning").text);
    return (struct conclusion){TONE_WARY, .headline = headline};
}

/* Whether a search for a failing input never started, or was cut short by a fault. */
static bool search_stopped(const struct results *results)
{
    bool stopped = !results->stress_runs || results_count_findings(results, SEVERITY_ERROR);
    for (size_t i = 0; i < results->grading_count; i++)
        stopped |= verdict_failed(results->gradings[i]->verdict);
    return stopped && !results->counterexample;
}

static struct conclusion conclude_search(const struct results *results, struct arena *arena)
{
    struct words runs = format_count((size_t)results->stress_runs, "run");
    if (results->counterexample)
        return (struct conclusion){
            TONE_BAD, .headline = arena_format(arena, "A failing input in %s", runs.text)};
    if (!results->stress_runs)
        return (struct conclusion){TONE_BROKEN, .headline = "Nothing was run"};
    if (has_finding(results, FINDING_SAME_INPUT))
        return (struct conclusion){
            TONE_BROKEN, arena_format(arena, "Only one input was tried, in %s", runs.text),
            "make the generator use its seed"};
    if (search_stopped(results))
        return (struct conclusion){
            TONE_BROKEN, .headline = arena_format(arena, "The search stopped after %s", runs.text)};
    return good(results, arena, arena_format(arena, "No failing input in %s", runs.text));
}

static const char *saving(const struct results *results)
{
    return has_finding(results, FINDING_SAVED) ? "saved" : "--save adds";
}

static struct conclusion conclude_from_holes(const struct results *results, struct arena *arena)
{
    const struct hardening *found = results->hardening;
    size_t inputs = found->new_tests;
    /* A document from before holes had kinds does not count them. */
    for (size_t at = 0; !found->holes.items->kind && at < found->holes.count;
         at = holes_group_end(&found->holes, at))
        inputs++;
    return (struct conclusion){
        TONE_BAD,
        arena_format(arena, "%s%s", format_count(found->holes.count, "hole").text,
                     found->validated ? "" : ", if the inputs are valid"),
        arena_format(arena, "%s %s", saving(results), format_count(inputs, "new test").text)};
}

/* What the changes covered, and what they did not. */
static const char *describe_coverage(const struct results *results, struct arena *arena)
{
    const struct hardening *found = results->hardening;
    const char *changes = arena_text(arena, format_count(found->changes, "change").text);
    const char *text = arena_format(arena, "%zu of %s graded", found->graded, changes);
    size_t unchanged = 0;
    for (size_t i = 0; i < results->finding_count; i++)
        unchanged += results->findings[i].kind == FINDING_UNCHANGED_SOLUTION;
    if (found->partly_graded)
        text = arena_format(arena, "%s and %zu in part", text, found->partly_graded);
    if (found->survivors.count)
        text = arena_format(arena, "%s, %zu unproven after %s", text, found->survivors.count,
                            format_count(found->inputs_tried, "new input").text);
    if (unchanged)
        text = arena_format(arena, "%s, %s not changed", text,
                            format_count(unchanged, "solution").text);
    return found->graded < found->changes
               ? arena_format(arena, "%s; time ran out, so run the same command again to go on",
                              text)
               : text;
}

static struct conclusion conclude_hardening(const struct results *results, struct arena *arena)
{
    const struct hardening *found = results->hardening;
    struct conclusion conclusion = {TONE_WARY, .headline = "No holes found so far"};
    bool unfinished = found->graded < found->changes;
    if (found->holes.count)
        conclusion = conclude_from_holes(results, arena);
    else if (found->disagreements.count)
        conclusion =
            (struct conclusion){TONE_BAD, .headline = "An accepted solution fails on a new input"};
    else if (results_count_findings(results, SEVERITY_ERROR) &&
             has_finding(results, FINDING_LENIENT_CHECKER))
        conclusion =
            (struct conclusion){TONE_BAD, .headline = "The checker accepts a wrong output"};
    else if (results_count_findings(results, SEVERITY_ERROR))
        conclusion = (struct conclusion){TONE_BROKEN, .headline = "The search stopped"};
    else if (!found->changes && !found->suspects)
        conclusion = (struct conclusion){TONE_BROKEN, .headline = "No change was tried"};
    else if (!unfinished)
        conclusion = good(results, arena, "No holes found");
    if (found->more_tests && conclusion.next_step)
        conclusion.next_step = arena_format(arena, "%s, and %zu more for bounds and outcomes",
                                            conclusion.next_step, found->more_tests);
    else if (found->more_tests)
        conclusion.next_step = arena_format(arena, "%s %s for bounds and outcomes", saving(results),
                                            format_count(found->more_tests, "new test").text);
    if (found->changes)
        conclusion.next_step =
            arena_format(arena, "%s%s%s", conclusion.next_step ? conclusion.next_step : "",
                         conclusion.next_step ? "; " : "", describe_coverage(results, arena));
    return conclusion;
}

struct conclusion results_conclude(const struct results *results, struct arena *arena)
{
    if (results_hold(results, PART_HARDENING))
        return conclude_hardening(results, arena);
    if (results_hold(results, PART_SEARCH))
        return conclude_search(results, arena);
    if (!results_hold(results, PART_VERIFICATION))
        return (struct conclusion){0};
    return results_are_verified(results)
               ? good(results, arena, "Verified")
               : (struct conclusion){TONE_BAD, .headline = "Not verified"};
}

const struct fate *hardening_fates(const struct hardening *found, struct arena *arena)
{
    size_t slips = 0;
    for (size_t i = 0; i < found->holes.count; i++)
        slips += found->suspects || found->holes.items[i].change;
    size_t tried = LESSER(slips + found->unbroken_suspects, found->suspects);
    const struct fate all[] = {
        {found->not_compiled, "did not compile"},
        {found->same_program, "compiled to the same program as another"},
        {found->caught, "failed a test"},
        {found->slow, "took much longer on a test"},
        {found->flaky - LESSER(found->lucky, found->flaky), "failed only some of the time"},
        {found->lucky, "passed by luck: the sanitizers find a memory fault on a test"},
        {found->suspects - tried, "left out"},
        {found->survivors.count + found->unbroken_suspects, "passed the tests and showed no fault"},
        {slips, "passed the tests and failed a new input"},
        {found->partly_graded, "passed the quicker tests: time ran out for the others"},
        {found->changes - LESSER(found->graded + found->partly_graded, found->changes),
         "not graded: time ran out"},
    };
    struct fate *fates = arena_alloc(arena, sizeof all + sizeof *all);
    for (size_t i = 0, count = 0; i < COUNT_OF(all); i++) {
        if (all[i].count)
            fates[count++] = all[i];
    }
    return fates;
}
