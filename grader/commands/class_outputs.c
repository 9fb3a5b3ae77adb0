/* What `batch` and `report` both do for a class: weights, the gradebook and feedback pages. */
#include "commands/class_outputs.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/output_folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "class/names.h"
#include "package/archive.h"
#include "report/report.h"

#include <math.h>
#include <strings.h>

bool class_outputs_prepare(const struct request *request, struct gradebook *book, struct error *err)
{
    const struct class_request *class = &request->class;
    if (!class->gradebook && !class->gradebook_out && !class->gradebook_column &&
        !class->replace_marks)
        return true;
    if (!class->gradebook || !class->gradebook_out)
        return fail(err, 0,
                    "give both --gradebook, the platform's file, and --gradebook-out, a name for "
                    "the copy with the marks");
    if (request->shard.count)
        return fail(err, 0,
                    "a shard holds only part of each contestant's work; give --gradebook to "
                    "`grader report`");
    book->replaces_marks = class->replace_marks;
    return gradebook_read(class->gradebook, class->gradebook_column, book, err);
}

static bool set_weight(const char *setting, const struct names *names, struct results *results,
                       struct error *err)
{
    const char *sign = strrchr(setting, '=');
    double weight = 0;
    if (!sign || !text_to_number(sign + 1, &weight) || weight < 0 || weight > 1e9)
        return fail(err, 0, "expected PROBLEM=POINTS, such as sum=20");
    SCOPED(drop_text) char *id = xstrndup(setting, (size_t)(sign - setting));
    SCOPED(list_free) struct list sorted = {0};
    list_extend(&sorted, names->ids.items);
    list_sort(&sorted, text_natural_order);
    SCOPED(drop_text) char *ids = list_join(sorted.items, ", ");
    size_t index = 0;
    if (!names->ids.items || names_match(names, id, &index) != 1)
        return fail(err, 0, "there is no such problem; choose one of: %s", ids);
    struct set_problem *problem = results_find_problem(results, names->ids.items[index]);
    if (weight > 0 && (problem->max_score <= 0 || isinf(problem->max_score)))
        return fail(err, 0,
                    "%s has no full score to scale by, as it is unbounded or does not load; its "
                    "weight can only be 0",
                    problem->id);
    problem->weight = weight;
    return true;
}

static bool knows_lateness(const struct gradebook *book, const struct results *results)
{
    for (size_t i = 0; i < results->contestant_count; i++) {
        const struct contestant *who = &results->contestants[i];
        if (who->late || (who->platform && text_is(who->platform, PLATFORM_CANVAS)))
            return true;
    }
    return book->tells_lateness;
}

bool class_outputs_penalise(const struct request *request, const struct gradebook *book,
                            struct results *results, struct error *err)
{
    const struct class_request *class = &request->class;
    if (class->penalty_given)
        results->late_penalty = class->late_penalty;
    return class->late_penalty == 0 || request->shard.count || knows_lateness(book, results) ||
           fail(err, 0,
                "--late-penalty: nothing says whose work is late; that takes Canvas's download, or "
                "Moodle's worksheet as --gradebook");
}

bool class_outputs_weigh(const struct request *request, struct results *results, struct error *err)
{
    SCOPED(names_free) struct names names = {0};
    for (size_t p = 0; p < results->problem_count; p++)
        names_add(&names, results->problems[p].id);
    EACH (setting, request->class.weights.items) {
        if (!set_weight(*setting, &names, results, err))
            return fail_in(err, "--weight %s", *setting);
    }
    return true;
}

/* Saved results may tell of an earlier gradebook, which has other marks than these. */
static void forget_gradebook(struct results *results)
{
    size_t kept = 0;
    for (size_t i = 0; i < results->finding_count; i++) {
        struct finding finding = results->findings[i];
        results->findings[i] = (struct finding){0};
        if (finding.kind != FINDING_GRADEBOOK)
            results->findings[kept++] = finding;
    }
    results->finding_count = kept;
    for (size_t i = 0; i < results->contestant_count; i++)
        results->contestants[i].mark = results->contestants[i].kept_mark = NULL;
}

enum status class_outputs_marks(const struct request *request, struct gradebook *book,
                                struct results *results)
{
    const char *target = request->class.gradebook_out;
    struct error err;
    if (target || request->class.weights.count || request->class.penalty_given)
        forget_gradebook(results);
    if (!target || gradebook_write(book, results, target, &err))
        return command_all_graded(results);
    results_add_finding(results, (struct finding){SEVERITY_ERROR, FINDING_GRADEBOOK, .file = target,
                                                  .message = err.text});
    return GREATER(command_all_graded(results), STATUS_WRONG_CALL);
}

bool class_outputs_feedback_is_zip(const char *target)
{
    return strcasecmp(path_extension(target), ".zip") == 0 && !path_is_folder(target);
}

bool class_outputs_is_our_zip(const char *path)
{
    return file_has_mark(path, "PK\3\4") && file_has_mark(path, ".html");
}

bool class_outputs_feedback(const struct results *results, const char *target, struct error *err)
{
    SCOPED(drop_folder) char *pages = NULL;
    bool is_zip = class_outputs_feedback_is_zip(target);
    if (!place_scratch(&pages, err) || !report_save_feedback(results, pages, is_zip, err))
        return false;
    return is_zip ? archive_pack_zip(pages, target, err)
                  : output_folder_replace(pages, target, report_is_feedback, err);
}
