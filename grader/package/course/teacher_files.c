/*
 * An assignment's folder mixes the teacher's tests with starter code or a solution. The tests are
 * laid over each submission. The rest of the code never is, or it would earn the student's marks.
 */
#include "package/course/course.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "source/bundle.h"
#include "source/imports.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_PROVIDED = 1500, MOST_DATA_MIB = 32, MOST_SCRIPTS = 300 };

static const char *const makefiles[] = {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt",
                                        NULL};

void teacher_files_free(struct teacher_files *files)
{
    list_free(&files->named);
    list_free(&files->students);
    list_free(&files->withheld);
}

/* The words of "AllTests", "test_sum" and "test01". */
static bool has_word(const char *name, const char *const *words)
{
    while (*name) {
        size_t length = isalpha((unsigned char)*name) ? 1 : 0;
        bool in_capitals =
            length && isupper((unsigned char)name[0]) && isupper((unsigned char)name[1]);
        while (length && (in_capitals ? isupper : islower)((unsigned char)name[length]))
            length++;
        SCOPED(drop_text) char *word = xstrndup(name, length);
        if (list_has_in_any_case(words, word))
            return true;
        name += GREATER(length, 1);
    }
    return false;
}

bool teacher_owns(const char *name)
{
    static const char *const words[] = {
        "test",     "tests",     "tester",   "testcase",  "testcases",  "testdata",    "testing",
        "unittest", "unittests", "conftest", "autograde", "autograder", "autograding", "expected",
        "doctest",  "gtest",     "junit",    "hamcrest",  "autotest",   "runtests",    NULL};
    static const char *const scripts[] = {"check",    "grade", "grader", "grading", "verify",
                                          "evaluate", "judge", "run",    NULL};
    SCOPED(drop_text) char *stem = path_stem(name);
    const char *ending = path_extension(name);
    return has_word(name, words) || text_starts(name, ".github/") || text_starts(stem, "catch") ||
           (text_is(ending, ".sh") && has_word(stem, scripts)) ||
           (text_is(ending, ".py") &&
            list_has(LIST("check", "grade", "grader", "verify", "evaluate"), stem));
}

/* A command's name for a file as a path from the top. */
static const char *from_top(struct reader *reader, const char *folder, const char *name)
{
    SCOPED(drop_text) char *inside = path_join(folder, "file");
    SCOPED(drop_text) char *path = bundle_name_beside(inside, name);
    return arena_text(&reader->temporary, *name == '/' ? name : path);
}

/* Of two files that are compared, the teacher's is the one that the program does not make. */
static void study_comparison(struct reader *reader, struct teacher_files *files, const char *folder,
                             const struct shell_part *part)
{
    const char *theirs = NULL;
    size_t count = 0;
    EACH (word, part->words + 1) {
        const char *name = from_top(reader, folder, *word);
        if (course_find(reader, name) && !list_has(files->students.items, name) && !count++)
            theirs = name;
    }
    if (count == 1)
        list_add(&files->named, theirs);
}

static bool study_script(struct reader *reader, struct teacher_files *files, const char *name,
                         bool judges, bool moved)
{
    bool is_there = course_find(reader, name);
    if (is_there && judges && text_ends(name, ".sh"))
        list_add(&files->named, name);
    if (is_there && text_ends(name, ".sh") && (judges || teacher_owns(name)) &&
        files->scripts_read++ < MOST_SCRIPTS) {
        const char *text = NULL;
        /* What a script names may hang on its variables, so nothing in it is a reason to refuse. */
        if (reader_text(reader, course_find(reader, name), &reader->temporary, &text))
            teacher_files_study(reader, files, text, false);
    }
    /* Students may well be asked for a test.py that reads the input. */
    bool may_be_students = !judges && strncasecmp(name, "test.", strlen("test.")) == 0;
    if (!is_there && !moved && !may_be_students && teacher_owns(name) &&
        list_has(LIST(".sh", ".py"), path_extension(name)))
        return fail(reader->err, 0,
                    "it runs %s, which the assignment lacks; add it, as tests are never taken from "
                    "a student",
                    name);
    return true;
}

bool teacher_files_study(struct reader *reader, struct teacher_files *files, const char *command,
                         bool judges)
{
    struct shell_script script;
    const char *folder = "";
    bool moved = false;
    if (!course_parse(reader, command, &script))
        return false;
    files->has_build |= replay_builds(&script);
    EACH_IN (part, script.parts, script.count) {
        const char *program = shell_program(part), *file = course_script_of(part);
        moved |= list_has(LIST("cd", "cp", "mv"), program);
        if (text_is(program, "cd") && part->words[1])
            folder =
                text_is(part->words[1], "$top") ? "" : from_top(reader, folder, part->words[1]);
        EACH (output, part->outputs)
            list_add(&files->students, from_top(reader, folder, *output));
        EACH (input, part->inputs)
            list_add(&files->named, from_top(reader, folder, *input));
        if (list_has(LIST("diff", "cmp"), program))
            study_comparison(reader, files, folder, part);
        if (file && !study_script(reader, files, from_top(reader, folder, file), judges, moved))
            return false;
        /* Any other makefile is the student's, who may have added sources to it. */
        files->builds_test |= text_is(program, "ctest");
        EACH (word, part->words)
            files->builds_test |= text_is(program, "make") &&
                                  has_word(*word, LIST("test", "tests", "check", "grade"));
    }
    return true;
}

/* Whether a source can do its work without reaching any other of the assignment's. */
static bool stands_alone(struct reader *reader, const char *path)
{
    static const char *const ways_out[] = {"subprocess",     "importlib", "runpy",  "system (",
                                           "popen (",        "exec (",    "open (", "fopen (",
                                           "ProcessBuilder", NULL};
    SCOPED(imports_free) struct imports imports = {0};
    SCOPED(tokens_free) struct tokens code = {0};
    const char *text = NULL;
    if (!reader_text(reader, path, &reader->temporary, &text))
        return false;
    tokens_load(path, &code);
    EACH (way, ways_out) {
        if (tokens_have(&code, *way))
            return false;
    }
    if (!text_ends(path, ".java")) {
        imports_read(language_of_file(path), path_name(path), text, &imports);
        EACH_IN (import, imports.items, imports.count) {
            if (!import->may_be_standard)
                return false;
        }
        return true;
    }
    /* Java needs no import for a class beside it, so a test is told by not reading the input. */
    return tokens_have(&code, "System . in");
}

bool teacher_files_spare_program(struct reader *reader, struct teacher_files *files,
                                 const char *command)
{
    struct shell_script script;
    const char *only = NULL, *folder = "";
    if (!course_parse(reader, command, &script))
        return false;
    EACH_IN (part, script.parts, script.count) {
        if (text_is(shell_program(part), "cd") && part->words[1])
            folder = from_top(reader, folder, part->words[1]);
        EACH (word, part->words) {
            const char *name = from_top(reader, folder, *word);
            if (!language_of_file(name) && !text_ends(name, ".o"))
                continue;
            if (only && !text_is(only, name))
                return true;
            only = name;
        }
    }
    const char *path = only && language_of_file(only) && !text_ends(only, ".sh")
                           ? course_find(reader, only)
                           : NULL;
    if (path && stands_alone(reader, path))
        list_add(&files->students, only);
    return true;
}

struct providing {
    struct reader *reader;
    const struct teacher_files *files;
    int64_t data_bytes;
};

/* Code that the tests load, such as a query, may have any other ending. */
static bool is_data(const char *name)
{
    static const char *const endings[] = {".txt", ".csv", ".tsv", ".json", ".dat",
                                          ".in",  ".xml", ".bin", ".ppm",  ".pgm",
                                          ".bmp", ".png", ".jpg", ".jar",  NULL};
    bool is_bare = !*path_extension(name) && strchr(name, '/');
    return (is_bare || list_has_in_any_case(endings, path_extension(name))) &&
           !has_word(name, LIST("answer", "answers", "solution", "solutions", "out", "output",
                                "outputs", "result", "results"));
}

static bool provide_file(struct providing *providing, const char *path, const char *name)
{
    struct reader *reader = providing->reader;
    const struct teacher_files *files = providing->files;
    struct drivers *drivers = &reader->problem->drivers;
    SCOPED(buffer_free) struct buffer start = {0};
    bool is_makefile = list_has(makefiles, path_name(name));
    bool replaces = list_has(files->named.items, name) || teacher_owns(name) ||
                    (is_makefile && files->builds_test);
    bool fills_in =
        is_makefile || is_data(name) || (files->fills_in_code && language_is_code(name));
    bool checks = has_word(path_name(name), LIST("checker", "grader", "autograder"));
    if (!(replaces || fills_in || checks) || list_has(files->students.items, name))
        return true;
    read_start_of(path, 4, &start);
    if (text_is(buffer_text(&start), "\177ELF")) {
        /* What the build made on the teacher's machine holds the teacher's solution. */
        replaces = checks || (replaces && !files->has_build);
        fills_in = false;
    }
    fills_in &= is_makefile || !text_starts(buffer_text(&start), "#!");
    if (!(replaces || fills_in) ||
        list_has(LIST(".o", ".class", ".pyc", ".exe", ".gch"), path_extension(name)))
        return true;
    providing->data_bytes += file_size(path);
    if (drivers->provide_count == MOST_PROVIDED || providing->data_bytes > MOST_DATA_MIB * MIB)
        return fail(reader->err, 0,
                    "the tests and their data may have %d files and %d MiB; remove what they do "
                    "not need, such as %s",
                    MOST_PROVIDED, MOST_DATA_MIB, name);
    *ARENA_PUSH(reader->arena, drivers->provides, drivers->provide_count) =
        (struct added_file){.path = path, .name = name, .yields = !replaces};
    return true;
}

static bool provide_folder(struct providing *providing, const char *folder, int depth)
{
    static const char *const made[] = {"__pycache__", "node_modules", "target",    "build",
                                       "venv",        "solution",     "solutions", NULL};
    struct reader *reader = providing->reader;
    struct listing listing;
    if (!reader_check_depth(reader, folder, depth) ||
        !reader_list_inner(reader, reader->top.path, folder, &listing))
        return false;
    EACH_ENTRY (entry, &listing) {
        const char *name = reader_join(reader, folder, entry->name), *path = NULL;
        if (path_matches(providing->files->withheld.items, name) || entry->is_special ||
            (entry->is_folder && list_has(made, entry->name)))
            continue;
        if (entry->is_folder ? !provide_folder(providing, name, depth + 1)
                             : !reader_data_path(reader, &listing, entry, &path) ||
                                   !provide_file(providing, path, name))
            return false;
    }
    return true;
}

bool teacher_files_provide(struct reader *reader, const struct teacher_files *files)
{
    struct providing providing = {.reader = reader, .files = files};
    return provide_folder(&providing, "", 0) && provide_folder(&providing, ".github", 0);
}
