/* Files that look like tests or checkers, and that the reader has not used. */
#include "package/reader.h"

#include "base/path.h"
#include "base/text.h"
#include "package/test_names.h"

enum { MOST_NAMED = 12, MOST_COMPARED = 1000 };

void reader_lacks_test(struct reader *reader, const char *file, enum doubt doubt,
                       const char *message)
{
    if (!reader->problem->absent_test)
        reader->problem->absent_test = arena_text(reader->arena, file);
    reader_doubt(reader, doubt, file, "%s", message);
}

/* A sum.out may be a program or its output; an answer that is numbered or called .ans is not. */
static bool is_surely_test(struct reader *reader, const char *path)
{
    SCOPED(buffer_free) struct buffer start = {0};
    const char *name = path_name(path);
    struct test_name read = test_name_of_file(&reader->temporary, name, ROLE_NONE);
    if (!text_is(path_extension(name), ".out"))
        return path_is_folder(path) || (read.role && !read.doubtful);
    read_start_of(path, 4, &start);
    return strpbrk(name, DIGITS) && !text_is(buffer_text(&start), "\177ELF");
}

void reader_lone_answer(struct reader *reader, const char *path)
{
    reader_lacks_test(
        reader, path, is_surely_test(reader, path) ? DOUBT_TESTS : DOUBT_NONE,
        "this answer has no input file, so it is not a test; add its input, or remove it");
}

/* As case2.txt and case2-result.txt do. */
static bool share_a_number(const char *a, const char *b)
{
    a = strpbrk(path_name(a), DIGITS);
    b = strpbrk(path_name(b), DIGITS);
    return a && b && strspn(a, DIGITS) == strspn(b, DIGITS) &&
           strncmp(a, b, strspn(a, DIGITS)) == 0;
}

/* One file with a number in its name is no test by itself. */
static bool holds_a_test(struct reader *reader, const struct list *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (i == MOST_COMPARED || is_surely_test(reader, paths->items[i]))
            return true;
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (share_a_number(paths->items[earlier], paths->items[i]))
                return true;
        }
    }
    return false;
}

void reader_unused_tests(struct reader *reader, struct list *paths, const char *advice)
{
    if (!paths->count)
        return;
    list_sort(paths, text_natural_order);
    SCOPED(buffer_free) struct buffer message = {0};
    buffer_add_text(&message, "it looks like a test but is not used");
    for (size_t i = 1; i < paths->count && i < MOST_NAMED; i++)
        buffer_format(&message, "%s%s", i == 1 ? ", nor is " : ", ",
                      problem_short_path(reader->problem, paths->items[i]));
    if (paths->count > MOST_NAMED)
        buffer_format(&message, " or %zu more", paths->count - MOST_NAMED);
    buffer_format(&message, "; %s", advice);
    reader_lacks_test(reader, paths->items[0],
                      holds_a_test(reader, paths) ? DOUBT_TESTS : DOUBT_NONE,
                      buffer_text(&message));
}

/* The path of the entry if it is a program, or of the first in it if it is a folder; else NULL. */
static const char *program_at(struct reader *reader, const struct listing *folder,
                              const struct entry *entry)
{
    struct listing inner;
    if (!entry->is_folder) {
        bool is_data = *path_extension(entry->name) &&
                       test_name_of_file(&reader->temporary, entry->name, ROLE_NONE).role;
        return is_data || reader_program_form(reader, folder, entry) == FORM_NO_PROGRAM
                   ? NULL
                   : reader_join(reader, folder->path, entry->name);
    }
    if (!reader_list_inner(reader, folder->path, entry->name, &inner))
        return NULL;
    EACH_ENTRY (file, &inner) {
        if (reader_program_form(reader, &inner, file) != FORM_NO_PROGRAM)
            return reader_join(reader, inner.path, file->name);
    }
    return NULL;
}

/* Also after the problem's name, as in sum_checker.cpp. */
static bool is_named(const struct problem *problem, const char *name, const char *const *stems)
{
    SCOPED(drop_text) char *stem = path_stem(name);
    const char *rest = text_starts(stem, problem->id) ? stem + strlen(problem->id) : stem;
    return list_has_in_any_case(stems, stem) ||
           list_has_in_any_case(stems, rest + strspn(rest, "_-."));
}

void reader_unused_tools(struct reader *reader, const struct listing *folder)
{
    static const char *const checkers[] = {"checker",
                                           "check",
                                           "chk",
                                           "spj",
                                           "cor",
                                           "correttore",
                                           "comparator",
                                           "scorer",
                                           "output_checker",
                                           "output_validator",
                                           "output_validators",
                                           NULL};
    const struct problem *problem = reader->problem;
    if (problem->interactor.source.path || problem->manager.source.path)
        return;
    bool may_lack_checker = !problem->checker.source.path && !reader->states_comparison;
    EACH_ENTRY (entry, folder) {
        bool checks = may_lack_checker && is_named(problem, entry->name, checkers);
        const char *path = checks || is_named(problem, entry->name, LIST("interactor"))
                               ? program_at(reader, folder, entry)
                               : NULL;
        if (!path)
            continue;
        /* Nothing says how it is called, and a guess could accept every output. */
        enum doubt doubt = checks ? DOUBT_CHECKER : DOUBT_INTERACTOR;
        const char *role = checks ? "checker" : "interactor";
        /* That is what people call the loop in which they try a program. */
        if (text_is(entry->name, "check.sh"))
            doubt = DOUBT_NONE;
        reader_doubt(reader, doubt, path,
                     "it is not used; if it is the %s, pass --%s or name it in a problem.json, and "
                     "if not, rename it",
                     role, role);
    }
}
