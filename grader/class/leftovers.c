/* Saying what became of the files that are not graded. What may have cost points is an error. */
#include "class/work.h"

#include "base/near_miss.h"
#include "base/path.h"
#include "base/text.h"

enum { MOST_NAMED = 10 };

struct leftovers {
    struct work *work;
    const bool *graded;
    bool lacking;       /* some problem has no submission */
    struct list unused; /* the sources and documents that were not needed */
    bool any_error;
};

static void report(struct leftovers *left, const struct sent_file *file, enum severity severity,
                   enum finding_kind kind, const char *message)
{
    const struct names *names = left->work->course->names;
    const char *problem = file->problem == NO_PROBLEM ? NULL : names->ids.items[file->problem];
    work_report(left->work, (struct finding){severity, kind, .problem = problem}, file->name, "%s",
                message);
    left->any_error |= severity == SEVERITY_ERROR;
}

static void report_misnamed(struct leftovers *left, struct sent_file file)
{
    SCOPED(drop_text) char *ids = list_join(left->work->course->names->ids.items, ", ");
    SCOPED(drop_text)
    char *message = xformat("its name fits %s; name it for one of: %s",
                            file.doubtful ? "several problems" : "no problem", ids);
    file.problem = NO_PROBLEM;
    report(left, &file, SEVERITY_ERROR, FINDING_NO_SUCH_PROBLEM, message);
}

/* A program that is passed over, or what may be code that was saved as text. */
static bool looks_misnamed(const struct work *work, const struct sent_file *file)
{
    if (file->kind == FILE_DATA)
        return text_ends(file->name, ".txt");
    bool for_outputs = file->problem != NO_PROBLEM &&
                       work->course->problems[file->problem]->kind == KIND_OUTPUT_ONLY;
    return file->starts && !for_outputs && !file_is_scaffolding(file->name);
}

/* A slip in a problem's name, as in smu.c: it may be a later attempt than the graded one. */
static bool is_misspelt(const struct work *work, const struct sent_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    return !file->named && strlen(stem) > 2 && near_miss(stem, work->course->names->ids.items);
}

static void report_file(struct leftovers *left, const struct sent_file *file)
{
    bool has_problem = file->problem != NO_PROBLEM;
    bool missed = has_problem ? !left->graded[file->problem] : left->lacking;
    bool could_be_work =
        file->kind == FILE_SOURCE || file->kind == FILE_UNKNOWN || looks_misnamed(left->work, file);
    if (file->trouble) {
        report(left, file, missed ? SEVERITY_ERROR : SEVERITY_WARNING, FINDING_UNUSABLE_SUBMISSION,
               file->trouble);
    } else if (file->kind == FILE_SOURCE && missed && has_problem) {
        report(left, file, SEVERITY_ERROR, FINDING_UNUSABLE_SUBMISSION,
               left->work->course->problems[file->problem]->kind == KIND_OUTPUT_ONLY
                   ? "the problem asks for outputs; hand in NAME.out for each test"
                   : "it is not graded while another file for its problem cannot be read");
    } else if ((could_be_work && !has_problem && missed) ||
               (looks_misnamed(left->work, file) && is_misspelt(left->work, file))) {
        report_misnamed(left, *file);
    } else if (file->kind == FILE_TEST_DATA || file->kind == FILE_BOILERPLATE) {
        return;
    } else if (has_problem && (missed || (file->named && file->kind == FILE_PRODUCT))) {
        report(left, file, missed ? SEVERITY_ERROR : SEVERITY_NOTE, FINDING_UNUSABLE_SUBMISSION,
               missed ? "its ending names no known language; hand in the source code"
                      : "it is no source code, and was not needed");
    } else if (file->kind != FILE_PRODUCT && !file->lent) {
        list_add(&left->unused, file->name);
    }
}

static char *name_some(const struct list *names)
{
    SCOPED(list_free) struct list some = {0};
    for (size_t i = 0; i < LESSER(names->count, (size_t)MOST_NAMED); i++)
        list_add(&some, names->items[i]);
    if (names->count > MOST_NAMED)
        list_take(&some, xformat("and %zu more", names->count - MOST_NAMED));
    return list_join(some.items, ", ");
}

static void report_nothing(const struct work *work)
{
    SCOPED(list_free) struct list others = {0};
    for (size_t i = 0; i < work->file_count; i++) {
        if (work->files[i].kind != FILE_BOILERPLATE)
            list_add(&others, work->files[i].name);
    }
    SCOPED(drop_text) char *names = name_some(&others);
    if (others.count)
        work_report(work, (struct finding){SEVERITY_ERROR, .kind = FINDING_UNUSABLE_SUBMISSION}, "",
                    "it holds no source code, only %s; hand in the source file", names);
    else
        work_report(work, (struct finding){SEVERITY_NOTE, .kind = FINDING_EMPTY_FOLDER}, "", "%s",
                    work->file_count ? "it holds no source code" : "the folder is empty");
}

void work_report_rest(struct work *work, const bool *graded)
{
    struct leftovers left = {.work = work, .graded = graded};
    bool any_settled = work->refused;
    for (size_t i = 0; i < work->course->names->ids.count; i++)
        left.lacking |= !graded[i] && results_find_problem(work->course->results,
                                                           work->course->names->ids.items[i]);
    for (size_t i = 0; i < work->file_count; i++) {
        any_settled |= work->files[i].settled;
        if (!work->files[i].settled)
            report_file(&left, &work->files[i]);
    }
    EACH_IN (file, work->backups, work->backup_count)
        report(&left, file, graded[file->problem] ? SEVERITY_NOTE : SEVERITY_ERROR, FINDING_BACKUP,
               "it looks like a backup copy; rename it to have it graded");
    SCOPED(drop_text) char *unused = name_some(&left.unused);
    if (left.unused.count && (any_settled || left.any_error))
        work_report(work, (struct finding){SEVERITY_NOTE, .kind = FINDING_OTHER_SOURCES}, "",
                    "left out, as no part of a graded program: %s", unused);
    if (!any_settled && !left.any_error)
        report_nothing(work);
    list_free(&left.unused);
}
