/* What `batch` and `report` both do for a class: weights, the gradebook and feedback pages. */
#include "commands/class_outputs.h"

#include "base/file.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "class/names.h"
#include "package/archive.h"
#include "report/report.h"
#include "report/scoreboard.h"

#include <math.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return text_is(a, b) || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                             first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static bool can_write(const char *path, struct error *err)
{
    SCOPED(replacement_drop) struct replacement file = REPLACEMENT_NONE;
    return replacement_begin(&file, path, err);
}

bool class_outputs_check_targets(const struct request *request, const char *const *paths,
                                 struct error *err)
{
    const struct class_request *class = &request->class;
    EACH (path, paths) {
        if ((class->gradebook && is_same_file(*path, class->gradebook)) ||
            (class->gradebook_out && is_same_file(*path, class->gradebook_out)))
            return fail(err, 0, "%s is the gradebook; give the report another name", *path);
    }
    return true;
}

bool class_outputs_prepare(const struct request *request, struct gradebook *book, struct error *err)
{
    const struct class_request *class = &request->class;
    if (!class->gradebook && !class->gradebook_out && !class->gradebook_column)
        return true;
    if (!class->gradebook || !class->gradebook_out)
        return fail(err, 0,
                    "give both --gradebook, the platform's file, and --gradebook-out, a name for "
                    "the copy with the marks");
    if (request->shard.count)
        return fail(err, 0,
                    "a shard holds only part of each contestant's work; give --gradebook to "
                    "`grader report`");
    if (is_same_file(class->gradebook, class->gradebook_out))
        return fail(err, 0, "%s is the gradebook itself; give --gradebook-out another name",
                    class->gradebook_out);
    return gradebook_read(class->gradebook, class->gradebook_column, book, err) &&
           can_write(class->gradebook_out, err);
}

static bool set_weight(const char *setting, const struct names *names, struct results *results,
                       struct error *err)
{
    const char *sign = strrchr(setting, '=');
    double weight = 0;
    if (!sign || !text_to_number(sign + 1, &weight) || weight < 0 || weight > 1e9)
        return fail(err, 0, "expected PROBLEM=POINTS, such as sum=20");
    SCOPED(drop_text) char *id = xstrndup(setting, (size_t)(sign - setting));
    SCOPED(drop_text) char *ids = list_join(names->ids.items, ", ");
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

bool class_outputs_weigh(const struct request *request, struct results *results, struct error *err)
{
    if (!request->class.weights.count)
        return true;
    /* Not every document lists its problems. */
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    SCOPED(names_free) struct names names = {0};
    for (size_t p = 0; p < board.problem_count; p++) {
        results_add_problem(results, board.problems[p]);
        names_add(&names, board.problems[p].id);
    }
    EACH (setting, request->class.weights.items) {
        if (!set_weight(*setting, &names, results, err))
            return fail_in(err, "--weight %s", *setting);
    }
    return true;
}

/* Saved results may tell of an earlier gradebook. */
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
}

enum status class_outputs_marks(const struct request *request, struct gradebook *book,
                                struct results *results)
{
    const char *target = request->class.gradebook_out;
    struct error err;
    if (target)
        forget_gradebook(results);
    if (!target || gradebook_write(book, results, target, &err))
        return command_all_graded(results);
    results_add_finding(results, (struct finding){SEVERITY_ERROR, FINDING_GRADEBOOK, .file = target,
                                                  .message = err.text});
    return GREATER(command_all_graded(results), STATUS_WRONG_CALL);
}

static bool is_zip(const char *target)
{
    return strcasecmp(path_extension(target), ".zip") == 0 && !path_is_folder(target);
}

bool class_outputs_check_feedback(const struct request *request, const char *target,
                                  struct error *err)
{
    EACH (operand, request->operands) {
        if (is_zip(target) && is_same_file(*operand, target))
            return fail(err, 0, "%s is being graded; give --feedback another name", target);
    }
    return is_zip(target) ? can_write(target, err) : report_check_feedback(target, err);
}

bool class_outputs_feedback(const struct results *results, const char *target, struct error *err)
{
    SCOPED(drop_text) char *folder = NULL;
    if (!is_zip(target))
        return report_save_feedback(results, target, err);
    return place_scratch(&folder, err) && report_save_moodle_feedback(results, folder, err) &&
           archive_pack_zip(folder, target, err);
}
