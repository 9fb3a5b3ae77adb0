/* Which problem each of a contestant's files is for, and which of the sources are programs. */
#include "class/work.h"

#include "base/clean_text.h"
#include "base/code.h"
#include "base/path.h"
#include "base/text.h"

#include <strings.h>

/* A larger source is graded too, but nothing is made of what it says. */
#define LARGEST_SKIMMED (4 * MIB)
#define MOST_SKIMMED (32 * MIB)

static bool has_word(const struct list *words, const char *word)
{
    EACH (item, words->items) {
        if (strcasecmp(*item, word) == 0)
            return true;
    }
    return false;
}

/* A package's first file is imported by its folder's name. */
static bool imports(const struct sent_file *user, const struct sent_file *used)
{
    SCOPED(drop_text) char *stem = path_stem(used->plain_name);
    SCOPED(drop_text) char *folder = path_parent(used->plain_name);
    bool opens_package = list_has(LIST("__init__", "mod", "index"), stem) && !text_is(folder, ".");
    SCOPED(list_free) struct list words = {0};
    list_split(&words, opens_package ? path_name(folder) : stem, " -.");
    EACH (word, words.items) {
        if (!has_word(&user->skim.imports, *word))
            return false;
    }
    return words.count;
}

bool work_uses(const struct sent_file *user, const struct sent_file *used)
{
    bool related =
        used->kind == FILE_HEADER || user->kind == FILE_HEADER
            ? user->language->syntax.follows_includes && used->language->syntax.follows_includes
            : user->language == used->language;
    bool is_shared = used->kind == FILE_HEADER && !*used->unit; /* by all of a contestant's work */
    if (user == used || !related || !(is_shared || text_is(user->unit, used->unit)))
        return false;
    if (imports(user, used))
        return true;
    if (used->kind == FILE_HEADER || !used->language->syntax.main_marks)
        return false;
    EACH (word, used->skim.defined.items) {
        if (!list_has(user->skim.defined.items, *word) && code_has_word(user->skim.tokens, *word))
            return true;
    }
    SCOPED(drop_text) char *stem = path_stem(used->plain_name);
    return used->language->syntax.names_files_for_classes && code_has_word(user->skim.tokens, stem);
}

static void read_code(struct work *work)
{
    size_t total = 0;
    for (struct sent_file *file = work->files; file < work->files + work->file_count; file++) {
        if (file->trouble || file->kind > FILE_HEADER)
            continue;
        const struct language *forced = file->kind == FILE_SOURCE ? work->course->language : NULL;
        file->language =
            forced ? forced : language_of_file(file->kind == FILE_HEADER ? "a.c" : file->name);
        SCOPED(buffer_free) struct buffer code = {0};
        struct error ignored; /* building it reports that */
        bool read =
            total < MOST_SKIMMED && clean_text_read(file->path, LARGEST_SKIMMED, &code, &ignored);
        total += code.length;
        /* D's ending is also that of the lists of headers that C compilers write for make. */
        if (text_ends(file->name, ".d") && strstr(buffer_text(&code), ".o:")) {
            file->kind = FILE_PRODUCT;
            file->language = NULL;
        }
        if (file->language)
            skim_code(file->language, file->name, buffer_text(&code), &file->skim);
        file->skim.has_main |= !read;
    }
}

/* In a problem's folder, a file that is named for another problem may be just a helper. */
static bool folder_has_named(const struct work *work, const struct sent_file *file)
{
    for (const struct sent_file *other = work->files; other < work->files + work->file_count;
         other++) {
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

/* The source for the same problem that uses `file`; one with a customary name if there is one. */
static struct sent_file *find_user(const struct work *work, const struct sent_file *file)
{
    struct sent_file *found = NULL;
    for (struct sent_file *user = work->files; user < work->files + work->file_count; user++) {
        if (user->kind == FILE_SOURCE && user->language && user->problem == file->problem &&
            (user->skim.has_main || !user->language->syntax.main_marks) && work_uses(user, file) &&
            !is_scaffolding(user) && (!found || is_customary(user)))
            found = user;
    }
    return found;
}

/* Contestants hand back the driver and header that they were given. */
static bool is_the_jurys(const struct drivers *drivers, const struct sent_file *file)
{
    for (const struct driver *driver = drivers->items; driver < drivers->items + drivers->count;
         driver++) {
        for (size_t i = 0; i < driver->file_count; i++) {
            if (text_is(path_name(driver->files[i].name), path_name(file->plain_name)))
                return !file->named || file->kind == FILE_HEADER;
        }
    }
    return false;
}

static enum claim claim_of(const struct work *work, struct sent_file *file)
{
    const struct drivers *drivers = &work->course->problems[file->problem]->drivers;
    enum claim by_name = file->named          ? CLAIM_NAMED
                         : is_customary(file) ? CLAIM_CUSTOMARY
                                              : CLAIM_PROGRAM;
    if (is_scaffolding(file))
        return CLAIM_FRAGMENT;
    if (drivers->count && file->named)
        return CLAIM_NAMED;
    if (drivers->required && file->language->syntax.main_marks)
        return file->skim.has_main ? CLAIM_FRAGMENT : by_name;
    const struct sent_file *user = file->skim.has_main ? NULL : find_user(work, file);
    if (!user)
        return file->starts || by_name > CLAIM_PROGRAM ? by_name : CLAIM_FRAGMENT;
    /* A script that another imports may be the program all the same, and the other a trial. */
    if (file->language->syntax.main_marks || by_name == CLAIM_PROGRAM || is_customary(user) ||
        file->skim.script == SCRIPT_ONLY_DEFINES)
        return CLAIM_FRAGMENT;
    return file->skim.script == SCRIPT_IS_A_PROGRAM ? by_name : CLAIM_PROGRAM;
}

void work_sort(struct work *work)
{
    assign_problems(work);
    read_code(work);
    for (struct sent_file *file = work->files; file < work->files + work->file_count; file++) {
        if (!file->language)
            continue;
        file->starts = file->kind == FILE_SOURCE &&
                       (file->skim.has_main || !file->language->syntax.main_marks);
        if (file->problem == NO_PROBLEM)
            continue;
        if (is_the_jurys(&work->course->problems[file->problem]->drivers, file)) {
            file->language = NULL;
            file->kind = FILE_BOILERPLATE;
        } else if (file->kind == FILE_SOURCE) {
            file->claim = claim_of(work, file);
        }
    }
}
