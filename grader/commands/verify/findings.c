/* Adding verify's findings: one for each cause, and no flood of warnings of one kind. */
#include "commands/verify/verify.h"

#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"

enum { MOST_OF_A_KIND = 50, MOST_NAMED = 20 };

/* A finding that others have joined, or may. */
struct cause {
    const char *key;
    size_t finding;
    const char **others; /* the names of what has the same cause */
    size_t other_count;
};

static bool is_of_skipped(enum finding_kind kind)
{
    return kind == FINDING_SKIPPED_SOLUTION || kind == FINDING_SKIPPED_VALIDATOR;
}

static bool is_one_too_many(const struct verification *verification, enum finding_kind kind)
{
    const struct results *results = verification->results;
    size_t count = 0;
    for (size_t i = results->finding_count; i > verification->first_finding; i--) {
        count += results->findings[i - 1].kind == kind;
        if (count == MOST_OF_A_KIND)
            return true;
    }
    return false;
}

/* What an interrupted step reports is the interruption, and no fault of the problem. */
static bool is_muted(const struct verification *verification)
{
    return interrupted() && !verification->winding_up;
}

static void add(struct verification *verification, enum severity severity, enum finding_kind kind,
                const char *file, char *message)
{
    /* Errors and skipped programs are never left out: a reader counts on seeing each. */
    if (severity != SEVERITY_ERROR && !is_of_skipped(kind) && is_one_too_many(verification, kind)) {
        verification->left_out++;
        return;
    }
    const struct problem *problem = &verification->prepared.problem;
    results_add_finding(verification->results,
                        (struct finding){.severity = severity,
                                         .kind = kind,
                                         .problem = problem->id,
                                         .file = problem_short_path(problem, file),
                                         .message = text_trim(message)});
}

void verify_report(struct verification *verification, enum severity severity,
                   enum finding_kind kind, const char *file, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    if (!is_muted(verification))
        add(verification, severity, kind, file, message);
}

static bool join(struct verification *verification, const char *key, const char *name)
{
    for (size_t i = verification->cause_count; i-- > 0;) {
        struct cause *cause = &verification->causes[i];
        if (text_is(cause->key, key)) {
            bool again = cause->other_count && text_is(cause->others[cause->other_count - 1], name);
            if (!again)
                *ARENA_PUSH(&verification->arena, cause->others, cause->other_count) =
                    arena_text(&verification->arena, name);
            return true;
        }
    }
    return false;
}

void verify_report_case(struct verification *verification, struct case_of finding,
                        const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    SCOPED(drop_text)
    char *key = xformat("%d %d %s", finding.severity, finding.kind,
                        finding.cause ? finding.cause : message);
    const char *name = finding.name
                           ? finding.name
                           : problem_short_path(&verification->prepared.problem, finding.file);
    size_t index = verification->results->finding_count;
    if (is_muted(verification) || join(verification, key, name))
        return;
    add(verification, finding.severity, finding.kind, finding.file, message);
    if (verification->results->finding_count > index)
        *ARENA_PUSH(&verification->arena, verification->causes, verification->cause_count) =
            (struct cause){.key = arena_text(&verification->arena, key), .finding = index};
}

const char *verify_gist(struct verification *verification, const char *speaker, const char *message)
{
    SCOPED(buffer_free) struct buffer gist = {0};
    buffer_format(&gist, "%s: ", speaker);
    bool quoted = false;
    for (const char *at = message; *at; at++) {
        quoted = *at != '\n' && quoted != (*at == '"');
        if (!quoted && !is_digit(*at) && !strchr("-.", *at))
            buffer_add(&gist, at, 1);
    }
    return arena_text(&verification->arena, buffer_text(&gist));
}

void verify_close_findings(struct verification *verification)
{
    struct results *results = verification->results;
    for (size_t i = 0; i < verification->cause_count; i++) {
        const struct cause *cause = &verification->causes[i];
        struct finding *finding = &results->findings[cause->finding];
        bool names_all = is_of_skipped(finding->kind);
        size_t named = names_all ? cause->other_count : LESSER(cause->other_count, MOST_NAMED);
        SCOPED(buffer_free) struct buffer names = {0};
        for (size_t n = 0; n < named; n++)
            buffer_format(&names, "%s%s", n ? ", " : "", cause->others[n]);
        if (named)
            finding->message = arena_format(&results->arena, "%s\nlikewise %zu more: %s%s",
                                            finding->message, cause->other_count, names.bytes,
                                            named < cause->other_count ? ", ..." : "");
    }
    if (verification->left_out)
        verify_report(verification, SEVERITY_NOTE, FINDING_MORE_FINDINGS,
                      verification->prepared.problem.folder,
                      "%zu more warnings and notes of these kinds are left out",
                      verification->left_out);
}

const char *verify_file_of(const struct verification *verification, const struct test *test,
                           const char *path)
{
    return path_within(path, verification->prepared.problem.allowed_root) ? path : test->name;
}
