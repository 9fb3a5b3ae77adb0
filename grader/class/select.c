/* Choosing the files of one submission. Where a person would have to ask, nothing is chosen. */
#include "class/work.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "source/driver.h"

static void select_file(struct work *work, struct file_set *selection, struct sent_file *file)
{
    *ARENA_PUSH(&work->arena, selection->files, selection->count) = file;
}

/* Marks the files of the program that starts in `main` as settled, and sums up its code. */
static bool take_program(struct work *work, const struct sent_file *main, struct digest *digest)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    SCOPED(list_free) struct list digests = {0};
    struct source program = work_program(work, main, &bundle.arena);
    struct error err;
    bool gathered = bundle_gather(&program, &bundle, &err);
    if (!gathered)
        work_report(work,
                    (struct finding){SEVERITY_ERROR, FINDING_UNUSABLE_SUBMISSION,
                                     .problem = work->course->names->ids.items[main->problem]},
                    main->name, "%s", err.text);
    for (size_t i = 0; i < bundle.file_count; i++) {
        const struct bundle_file *file = &bundle.files[i];
        struct sent_file *sent = work_file_of(work, file);
        if (sent && file->is_spare)
            sent->lent = true;
        else if (sent)
            sent->settled = true;
        if (!sent || (i && !file->is_helper))
            continue;
        /* Where a driver starts the program, it is the same whichever of its files is the first. */
        struct hash hash = {0};
        hash_number(&hash, !i && !drivers_may_start(program.drivers));
        hash_text(&hash, bundle.language ? bundle.language->id : NULL);
        hash_file(&hash, sent->path, &err);
        list_add(&digests, hash_finish(&hash).hex);
    }
    list_sort(&digests, strcmp);
    *digest = hash_of_list(digests.items);
    return gathered;
}

/* Whether `file` loses to `other`. A problem's folder and a file named for it are equals. */
static bool yields(const struct sent_file *file, const struct sent_file *other)
{
    if (text_is(file->unit, other->unit) || file->claim < CLAIM_PROGRAM ||
        other->claim < CLAIM_PROGRAM)
        return file->claim < other->claim;
    return !*file->unit && file->claim < CLAIM_NAMED;
}

/* Whether a whole program that lost to `best` by its name may be a later or an earlier attempt. */
static bool is_another_version(const struct work *work, const struct sent_file *file,
                               const struct sent_file *best)
{
    bool is_open = file->problem == NO_PROBLEM;
    bool needs_driver = drivers_may_start(&work->course->problems[best->problem]->drivers);
    if (is_open
            ? !file->language || !(file->starts || needs_driver) || file_is_scaffolding(file->name)
            : file->problem != best->problem || file->claim < CLAIM_PROGRAM || file->user)
        return false;
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    SCOPED(drop_text) char *best_stem = path_stem(best->plain_name);
    if (name_is_version_of(stem, work->course->names->ids.items[best->problem]))
        return true;
    /* Outside the folder of the best, only the problem's name counts. */
    return !is_open && text_is(file->unit, best->unit) &&
           (name_is_customary(stem) || name_is_version_of(stem, best_stem) ||
            name_is_version_of(stem, ""));
}

static struct file_set find_rivals(struct work *work, size_t problem)
{
    struct file_set rivals = {0};
    EACH_FILE (file, work) {
        bool stands = file->claim && file->problem == problem;
        for (size_t i = 0; stands && i < work->file_count; i++) {
            const struct sent_file *other = &work->files[i];
            stands = !other->claim || other->problem != problem || !yields(file, other);
        }
        if (stands)
            select_file(work, &rivals, file);
    }
    for (size_t i = 0, first = rivals.count; first && i < work->file_count; i++) {
        struct sent_file *file = &work->files[i];
        bool listed = false;
        for (size_t at = 0; at < first; at++)
            listed |= rivals.files[at] == file;
        if (!listed && is_another_version(work, file, rivals.files[0]))
            select_file(work, &rivals, file);
    }
    for (size_t i = 0; i < rivals.count; i++)
        rivals.files[i]->problem = problem;
    return rivals;
}

/* Choosing between two attempts is for a person: either guess could cost the contestant. */
static void report_rivals(const struct work *work, const struct file_set *rivals, size_t unlike)
{
    const char *id = work->course->names->ids.items[rivals->files[0]->problem];
    for (size_t i = 0; i < rivals->count; i++)
        work_report(
            work, (struct finding){SEVERITY_ERROR, FINDING_SEVERAL_SUBMISSIONS, .problem = id},
            rivals->files[i]->name, "%s could be the program too, so neither is graded; keep one",
            rivals->files[i ? 0 : unlike]->name);
    EACH_FILE (file, work)
        file->settled |= file->problem == rivals->files[0]->problem;
}

/* A source or archive that cannot be read may be the one that is meant. */
static bool is_blocked(const struct work *work, const struct sent_file *main)
{
    EACH_FILE (file, work) {
        SCOPED(drop_text) char *stem = path_stem(file->plain_name);
        if (file->trouble && file->problem == main->problem && file->kind <= FILE_UNKNOWN &&
            file->kind != FILE_HEADER &&
            (file->named ||
             name_is_version_of(stem, work->course->names->ids.items[main->problem])))
            return true;
    }
    return false;
}

static bool is_output_for(const struct problem *problem, const char *name)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        const char *test = problem->tests[i].output_name;
        test = path_name(test ? test : problem->tests[i].name);
        SCOPED(drop_text) char *plain = xformat("%s.out", test);
        SCOPED(drop_text) char *worded = xformat("output_%s.txt", test);
        if (text_is(name, plain) || text_is(name, worded))
            return true;
    }
    return false;
}

/* Outputs that lie loose belong to the one problem that has a test of that name. */
static bool is_loose_output(const struct work *work, const struct sent_file *file, size_t index)
{
    const struct course *course = work->course;
    for (size_t i = 0; i < course->names->ids.count; i++) {
        if (course->problems[i]->kind == KIND_OUTPUT_ONLY &&
            is_output_for(course->problems[i], path_name(file->plain_name)) != (i == index))
            return false;
    }
    return !*file->unit;
}

static bool is_another_folder(const struct sent_file *first, const struct sent_file *file)
{
    return !text_is(first->unit, file->unit) || !text_is(first->archive, file->archive);
}

static struct file_set select_outputs(struct work *work, size_t problem)
{
    struct file_set selection = {0};
    struct file_set firsts = {0}; /* of each folder that holds some */
    EACH_FILE (file, work) {
        bool is_output = file->kind > FILE_HEADER && file->kind != FILE_BOILERPLATE;
        if (file->trouble || !is_output ||
            !((file->problem == problem && (*file->unit || file->kind == FILE_TEST_DATA)) ||
              is_loose_output(work, file, problem)))
            continue;
        file->problem = problem;
        file->language = NULL;
        if (!firsts.count || is_another_folder(firsts.files[firsts.count - 1], file))
            select_file(work, &firsts, file);
        selection.name = *file->unit ? file->unit : file->archive;
        select_file(work, &selection, file);
    }
    if (firsts.count > 1)
        report_rivals(work, &firsts, 1);
    EACH_FILE (file, work) /* the programs that made them */
        file->settled |= selection.count && file->problem == problem && !file->trouble;
    return firsts.count > 1 ? (struct file_set){0} : selection;
}

/*
 * The problem's commands say what is run, so the programs of one folder are one submission, and
 * scripts in no known language are one too. Nothing is selected if that leaves a choice.
 */
static struct file_set select_for_commands(struct work *work, size_t problem,
                                           struct file_set rivals)
{
    struct file_set selection = {0};
    bool has_script = false;
    for (size_t i = 1; i < rivals.count; i++) {
        if (is_another_folder(rivals.files[0], rivals.files[i]))
            return selection;
    }
    if (rivals.count)
        select_file(work, &selection, rivals.files[0]);
    EACH_FILE (file, work) {
        bool belongs = file->problem == problem && !file->trouble;
        has_script |= belongs && file->kind == FILE_UNKNOWN;
        if (belongs && !rivals.count)
            select_file(work, &selection, file);
    }
    if (!rivals.count && !has_script)
        return (struct file_set){0};
    EACH_FILE (file, work)
        file->settled |= file->problem == problem && !file->trouble;
    selection.name =
        *selection.files[0]->unit ? selection.files[0]->unit : selection.files[0]->name;
    return selection;
}

struct file_set work_select(struct work *work, size_t problem)
{
    if (work->course->problems[problem]->kind == KIND_OUTPUT_ONLY)
        return select_outputs(work, problem);
    bool has_no_start = problem_unit_tests_alone(work->course->problems[problem]);
    struct file_set rivals = (has_no_start ? work_find_unit_attempts : find_rivals)(work, problem);
    struct file_set whole = work->course->problems[problem]->drivers.only_commands
                                ? select_for_commands(work, problem, rivals)
                                : (struct file_set){0};
    if (whole.count)
        return whole;
    if (!rivals.count || is_blocked(work, rivals.files[0]))
        return (struct file_set){0};
    struct digest chosen, other;
    for (size_t i = 0; i < rivals.count; i++) {
        if (!take_program(work, rivals.files[i], i ? &other : &chosen))
            return (struct file_set){0};
        if (i && (has_no_start || !text_is(chosen.hex, other.hex))) {
            report_rivals(work, &rivals, i);
            return (struct file_set){0};
        }
    }
    const struct sent_file *main = rivals.files[0];
    return (struct file_set){*main->unit ? main->unit : main->name, rivals.files, 1};
}
