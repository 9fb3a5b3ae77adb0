/* Which problem each of a contestant's files is for, and which of the sources are programs. */
#include "class/work.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"
#include "source/driver.h"

/* A larger source is graded too, but nothing is made of what it says. */
#define LARGEST_SCANNED (4 * MIB)
#define MOST_SCANNED (32 * MIB)

enum { MOST_GATHERED = 100 }; /* of one contestant's programs, to see which are parts of others */

/* --language is for all sources, unless some have its ending and this one has another's. */
static const struct language *language_of(const struct work *work, const struct sent_file *file)
{
    const struct language *forced = work->course->language;
    const struct language *natural = language_of_file(file->plain_name);
    if (!forced || !natural || language_extension(forced, file->plain_name))
        return forced ? forced : natural;
    for (size_t i = 0; i < work->file_count; i++) {
        if (work->files[i].problem == file->problem &&
            language_extension(forced, work->files[i].plain_name))
            return NULL;
    }
    return forced;
}

static void read_code(struct work *work)
{
    size_t total = 0;
    EACH_IN (file, work->files, work->file_count) {
        if (file->trouble || file->kind != FILE_SOURCE ||
            !(file->language = language_of(work, file)))
            continue;
        SCOPED(buffer_free) struct buffer code = {0};
        SCOPED(scan_free) struct scan scan = {0};
        struct error ignored; /* building it reports that */
        bool read =
            total < MOST_SCANNED && clean_text_read(file->path, LARGEST_SCANNED, &code, &ignored);
        total += code.length;
        scan_code(file->language, buffer_text(&code), &scan);
        file->role = scan.role;
        file->role.has_main |= !read;
        file->starts = file->role.has_main || file->role.script != SCRIPT_ONLY_DEFINES;
        /* D's ending is also that of the lists of headers that C compilers write for make. */
        if (text_ends(file->name, ".d") && strstr(buffer_text(&code), ".o:")) {
            file->kind = FILE_PRODUCT;
            file->language = NULL;
        }
    }
}

/* In a problem's folder, a file that is named for another problem may be just a helper. */
static bool folder_has_named(const struct work *work, const struct sent_file *file)
{
    EACH_IN (other, work->files, work->file_count) {
        if (other->named && other->kind == FILE_SOURCE && text_is(other->unit, file->unit))
            return true;
    }
    return false;
}

/* Returns the problem that the file's own name gives, or NO_PROBLEM. */
static size_t read_name(const struct work *work, struct sent_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    size_t problem = 0;
    size_t matches = names_match_copy(work->course->names, stem, &problem);
    file->doubtful = matches > 1;
    return matches == 1 ? problem : NO_PROBLEM;
}

static void assign_by_words(const struct work *work, struct sent_file *file)
{
    const struct names *names = work->course->names;
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    SCOPED(drop_text) char *original = name_before_copying(stem);
    SCOPED(drop_text) char *rest = NULL;
    size_t problem = names->only;
    if (problem != NO_PROBLEM || names_match_words(names, original, &problem, &rest) ||
        names_match_within(names, original, &problem))
        file->problem = problem;
}

static void assign_problems(struct work *work)
{
    SCOPED(drop_memory) size_t *by_name = xcalloc(work->file_count + 1, sizeof *by_name);
    for (size_t i = 0; i < work->file_count; i++) {
        struct sent_file *file = &work->files[i];
        by_name[i] = read_name(work, file);
        if (file->problem == NO_PROBLEM)
            file->problem = by_name[i];
        file->named = by_name[i] != NO_PROBLEM && by_name[i] == file->problem;
        bool could_be_code = file->kind == FILE_UNKNOWN || text_ends(file->name, ".txt") ||
                             !*path_extension(file->name);
        if (work->course->language && file->named && could_be_code)
            file->kind = FILE_SOURCE;
    }
    for (size_t i = 0; i < work->file_count; i++) {
        struct sent_file *file = &work->files[i];
        if (!file->named && by_name[i] != NO_PROBLEM && folder_has_named(work, file)) {
            file->problem = by_name[i];
            file->named = true;
        }
        if (file->problem == NO_PROBLEM && !file->doubtful)
            assign_by_words(work, file);
    }
}

static bool is_scaffolding(const struct sent_file *file)
{
    return !file->named && file_is_scaffolding(file->name + strlen(file->unit));
}

static bool is_customary(const struct sent_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    return name_is_customary(stem);
}

static bool may_be_program(const struct sent_file *file)
{
    return file->language && file->problem != NO_PROBLEM;
}

static bool has_drivers(const struct work *work, const struct sent_file *file)
{
    return drivers_may_start(&work->course->problems[file->problem]->drivers);
}

/* Tells each source which program it is part of; one with a customary name if there is one. */
static void find_users(struct work *work)
{
    size_t gathered = 0;
    EACH_IN (user, work->files, work->file_count) {
        if (!may_be_program(user) ||
            problem_unit_tests_alone(work->course->problems[user->problem]) ||
            is_scaffolding(user) || work->file_count == 1 ||
            (user->language->syntax.main_marks && user->role.has_main == has_drivers(work, user)) ||
            gathered++ >= MOST_GATHERED)
            continue;
        SCOPED(bundle_free) struct bundle bundle = {0};
        struct source program = work_program(work, user, &bundle.arena);
        program.drivers = NULL;
        bundle_gather(&program, &bundle, IGNORE_ERROR); /* choosing it reports that */
        for (size_t i = 1; i < bundle.file_count; i++) {
            struct sent_file *used =
                bundle.files[i].is_helper ? work_file_of(work, &bundle.files[i]) : NULL;
            if (used && used->problem == user->problem && (!used->user || is_customary(user)))
                used->user = user;
        }
    }
}

/* Contestants hand back the driver and header that they were given. */
static bool is_the_jurys(const struct drivers *drivers, const struct sent_file *file)
{
    for (size_t i = 0; i < drivers->provide_count; i++) {
        const char *name = drivers->provides[i].name;
        SCOPED(drop_text) char *inner = xformat("/%s", name);
        if (language_is_code(name) &&
            (text_is(file->plain_name, name) || text_ends(file->plain_name, inner)))
            return !file->named || file->kind == FILE_HEADER;
    }
    EACH_IN (driver, drivers->items, drivers->count) {
        for (size_t i = 0; i < driver->file_count; i++) {
            if (text_is(path_name(driver->files[i].name), path_name(file->plain_name)))
                return !file->named || file->kind == FILE_HEADER;
        }
    }
    return false;
}

static bool is_what_a_driver_asks_for(const struct drivers *drivers, const struct sent_file *file)
{
    for (size_t i = 0; i < drivers->count; i++) {
        const char *wanted = drivers->items[i].submission;
        if (file->named || (wanted && text_is(wanted, path_name(file->plain_name))))
            return true;
    }
    return false;
}

static enum claim claim_of(const struct work *work, const struct sent_file *file)
{
    enum claim by_name = file->named          ? CLAIM_NAMED
                         : is_customary(file) ? CLAIM_CUSTOMARY
                                              : CLAIM_PROGRAM;
    if (is_scaffolding(file))
        return CLAIM_HELPER;
    if (is_what_a_driver_asks_for(&work->course->problems[file->problem]->drivers, file))
        return CLAIM_NAMED;
    if (!file->user && has_drivers(work, file))
        return file->role.has_main ? CLAIM_FRAGMENT : by_name;
    if (!file->user)
        return file->starts || by_name > CLAIM_PROGRAM ? by_name : CLAIM_FRAGMENT;
    /* What another uses may be the program all the same, and the other a trial. */
    if (!file->starts || by_name == CLAIM_PROGRAM || is_customary(file->user) ||
        file->role.main_is_conditional)
        return CLAIM_HELPER;
    return file->role.script == SCRIPT_UNCLEAR ? CLAIM_PROGRAM : by_name;
}

void work_sort(struct work *work)
{
    assign_problems(work);
    EACH_IN (file, work->files, work->file_count) {
        file->is_the_jurys = file->problem != NO_PROBLEM &&
                             is_the_jurys(&work->course->problems[file->problem]->drivers, file);
        if (file->is_the_jurys)
            file->kind = FILE_BOILERPLATE;
    }
    read_code(work);
    find_users(work);
    EACH_IN (file, work->files, work->file_count) {
        if (may_be_program(file))
            file->claim = claim_of(work, file);
    }
}
