/* Choosing the files of one submission. Where a person would have to ask, nothing is chosen. */
#include "class/work.h"

#include "base/code.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"

#define EACH_FILE(file, work)                                                                      \
    for (struct sent_file * (file) = (work)->files; (file) < (work)->files + (work)->file_count;   \
         (file)++)

static void select_file(struct work *work, struct file_set *selection, struct sent_file *file)
{
    *ARENA_PUSH(&work->arena, selection->files, selection->count) = file;
}

size_t name_shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        length = a[i] == '/' ? i + 1 : length;
    return length;
}

/* Of v1/util.c and v2/util.c, the one that lies by the program is its own. */
static bool has_nearer_namesake(const struct work *work, const struct sent_file *file,
                                const struct sent_file *main)
{
    size_t nearness = name_shared_folders(file->name, main->name);
    EACH_FILE (other, work) {
        if (text_is(path_name(other->plain_name), path_name(file->plain_name)) &&
            name_shared_folders(other->name, main->name) > nearness)
            return true;
    }
    return false;
}

/* Where nothing has to be imported or declared in a header, any helper may be needed. */
static bool needs(const struct sent_file *user, const struct sent_file *helper)
{
    const struct language *language = user->language;
    bool undeclared =
        (language->syntax.main_marks && !language->syntax.import_words &&
         !language->syntax.names_files_for_classes) ||
        (language->syntax.follows_includes && code_has_word(user->skim.tokens, "extern"));
    return work_uses(user, helper) || (user->kind == FILE_HEADER && work_uses(helper, user)) ||
           (undeclared && helper->language == language && !helper->named &&
            text_is(helper->unit, user->unit) && !file_is_scaffolding(helper->name));
}

static bool is_selected(const struct file_set *selection, const struct sent_file *file)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->files[i] == file)
            return true;
    }
    return false;
}

/* A problem's own folder may hold what the program reads, but never a test's input or output. */
static bool is_data_for(const struct work *work, const struct sent_file *file,
                        const struct sent_file *main)
{
    const struct problem *problem = work->course->problems[main->problem];
    const char *name = path_name(file->name);
    return *main->unit && text_is(file->unit, main->unit) && !file->trouble &&
           (file->kind == FILE_DOCUMENT || file->kind == FILE_UNKNOWN) &&
           !(problem->input_file && text_is(name, problem->input_file)) &&
           !(problem->output_file && text_is(name, problem->output_file));
}

static struct file_set select_program(struct work *work, struct sent_file *main)
{
    struct file_set selection = {.name = *main->unit ? main->unit : main->name};
    select_file(work, &selection, main);
    for (size_t i = 0; i < selection.count; i++) {
        EACH_FILE (file, work) {
            bool fits = file->language && !file->skim.has_main &&
                        (file->kind == FILE_HEADER || file->language == main->language);
            if (fits && needs(selection.files[i], file) && !is_selected(&selection, file) &&
                !has_nearer_namesake(work, file, main))
                select_file(work, &selection, file);
        }
    }
    /* Data is found from the program's own folder. */
    EACH_FILE (file, work) {
        size_t folder_length = (size_t)(path_name(main->name) - main->name);
        if (is_data_for(work, file, main) && strncmp(file->name, main->name, folder_length) == 0 &&
            !work->course->problems[main->problem]->drivers.required)
            select_file(work, &selection, file);
    }
    return selection;
}

static struct digest digest_code(const struct file_set *selection)
{
    struct hash hash;
    struct error ignored; /* building it reports that */
    hash_start(&hash);
    hash_text(&hash, selection->files[0]->language->id);
    for (size_t i = 0; i < selection->count && selection->files[i]->language; i++)
        hash_file(&hash, selection->files[i]->path, &ignored);
    return hash_finish(&hash);
}

/* Whether `file` loses to `other`. A problem's folder and a file that is named for it are equals.
 */
static bool yields(const struct sent_file *file, const struct sent_file *other)
{
    if (text_is(file->unit, other->unit) || file->claim == CLAIM_FRAGMENT ||
        other->claim == CLAIM_FRAGMENT)
        return file->claim < other->claim;
    return !*file->unit && file->claim < CLAIM_NAMED;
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
    return rivals;
}

/* Choosing between two attempts is for a person: either guess could cost the contestant. */
static void report_rivals(const struct work *work, const struct file_set *rivals, size_t unlike)
{
    const char *id = work->course->names->ids.items[rivals->files[0]->problem];
    for (size_t i = 0; i < rivals->count; i++)
        work_report(work,
                    (struct finding){SEVERITY_ERROR, FINDING_SEVERAL_SUBMISSIONS, .problem = id},
                    rivals->files[i]->name, "%s is for %s too, so neither is graded; keep one",
                    rivals->files[i ? 0 : unlike]->name, id);
    EACH_FILE (file, work)
        file->settled |= file->problem == rivals->files[0]->problem;
}

/* A source or archive that cannot be read may be the one that is meant. */
static bool is_blocked(const struct work *work, const struct sent_file *main)
{
    EACH_FILE (file, work) {
        if (file->trouble && file->problem == main->problem && file->named && !main->named &&
            !*main->unit)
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

static bool is_another_attempt(const struct sent_file *first, const struct sent_file *file)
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
        if (!firsts.count || is_another_attempt(firsts.files[firsts.count - 1], file))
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

struct file_set work_select(struct work *work, size_t problem)
{
    if (work->course->problems[problem]->kind == KIND_OUTPUT_ONLY)
        return select_outputs(work, problem);
    struct file_set rivals = find_rivals(work, problem);
    if (!rivals.count || is_blocked(work, rivals.files[0]))
        return (struct file_set){0};
    struct file_set chosen = select_program(work, rivals.files[0]);
    for (size_t i = 1; i < rivals.count; i++) {
        struct file_set other = select_program(work, rivals.files[i]);
        if (!text_is(digest_code(&chosen).hex, digest_code(&other).hex)) {
            report_rivals(work, &rivals, i);
            return (struct file_set){0};
        }
        for (size_t f = 0; f < other.count; f++)
            other.files[f]->settled = true;
    }
    for (size_t i = 0; i < chosen.count; i++)
        chosen.files[i]->settled = true;
    return chosen;
}
