/* The commands that make a results document, and the parts that one holds. */
#include "report/contents.h"

#include "base/text.h"

/* The first row also serves a document that names no command. */
static const struct origin {
    const char *command, *title;
    enum part part; /* is there even when it is empty: a class with no one in it is a class */
} origins[] = {
    {"judge", "Results", PART_SUBMISSIONS},
    {"batch", "Class results", PART_CLASS},
    {"verify", "Problem verification", PART_VERIFICATION},
    {"stress", "Stress test", PART_SEARCH},
    {"harden", "Holes in the tests", PART_SUBMISSIONS},
    {"new", "Results", PART_FILES},
    {"generate", "Results", PART_FILES},
    {"export", "Results", PART_FILES},
};

static const struct origin *origin_of(const char *command)
{
    for (size_t i = 0; command && i < COUNT_OF(origins); i++) {
        if (text_is(origins[i].command, command))
            return &origins[i];
    }
    return origins;
}

static bool has_content(const struct results *results, enum part part)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if ((part == PART_CLASS && grading->contestant) ||
            (part == PART_VERIFICATION && grading->expected))
            return true;
    }
    return (part == PART_CLASS && results->contestant_count) ||
           (part == PART_VERIFICATION && results->timing_count) ||
           (part == PART_SEARCH && (results->stress_runs || results->counterexample)) ||
           (part == PART_HARDENING && results->hardening);
}

static bool has_part(const struct results *results, enum part part)
{
    return origin_of(results->command)->part == part || has_content(results, part);
}

bool results_hold(const struct results *results, enum part part)
{
    if (part != PART_SUBMISSIONS)
        return has_part(results, part);
    return results->grading_count && !has_part(results, PART_CLASS) &&
           !has_part(results, PART_VERIFICATION) && !has_part(results, PART_SEARCH);
}

const char *results_title(const struct results *results)
{
    return origin_of(results->command)->title;
}

bool results_command_is_known(const char *command)
{
    return text_is(origin_of(command)->command, command);
}
