/* The programs that the operands after the problem name. */
#include "commands/harden/suspects.h"

#include "base/path.h"

static bool read_class(const struct request *request, struct prepared_problem *prepared,
                       const char *operand, struct results *results,
                       struct named_suspects *suspects, struct error *err)
{
    const struct problem *problem = &prepared->problem;
    SCOPED(names_free) struct names names = {0};
    SCOPED(results_free) struct results class = {0}; /* the document is not a class's */
    struct course course = {&names, &problem, .unpacking.encoding = request->encoding,
                            .results = &class};
    struct roster *roster = PUSH(suspects->rosters, suspects->roster_count);
    names_add(&names, problem->id);
    names.only = 0;
    if (!roster_read(operand, &course, roster, err))
        return false;
    for (size_t i = 0; i < class.finding_count; i++) {
        struct finding finding = class.findings[i];
        finding.severity = LESSER(finding.severity, SEVERITY_WARNING);
        finding.problem = problem->id;
        finding.contestant = NULL;
        results_add_finding(results, finding);
    }
    for (size_t i = 0; i < roster->submission_count; i++) {
        const struct class_submission *sent = &roster->submissions[i];
        struct source *source = PUSH(suspects->sources, suspects->count);
        *source = command_submission(request, prepared, sent->path);
        source->name = sent->name;
        source->own_files = sent->own_files;
        source->own_file_count = sent->own_file_count;
    }
    return roster->submission_count ||
           fail(err, 0, "%s holds no program for %s; `grader batch` says why", operand,
                problem->id);
}

bool named_suspects_read(const struct request *request, struct prepared_problem *prepared,
                         struct results *results, struct named_suspects *suspects,
                         struct error *err)
{
    EACH (operand, request->operands + 1) {
        const struct language *language = NULL;
        if (path_is_folder(*operand) || archive_is_one(*operand)) {
            if (!read_class(request, prepared, *operand, results, suspects, err))
                return false;
            continue;
        }
        struct source *source = PUSH(suspects->sources, suspects->count);
        *source = command_submission(request, prepared, *operand);
        if (!program_language(source, &language, err))
            return false;
    }
    return true;
}

void named_suspects_free(struct named_suspects *suspects)
{
    for (size_t i = 0; i < suspects->roster_count; i++)
        roster_free(&suspects->rosters[i]);
    free(suspects->rosters);
    free(suspects->sources);
}
