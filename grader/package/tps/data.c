/* TPS's gen/data: sets of tests, and the command that makes each test. */
#include "package/tps/tps.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/recipes.h"
#include "package/work_folder.h"
#include "package/wrapped.h"

struct parsing {
    struct reader *reader;
    const struct subtasks *subtasks; /* those of subtasks.json */
    struct subtasks *sets;
    struct listing gen;
    struct work_folder *folder;
    struct lines lines;
    const char *header, *footer;
    const char *prefix; /* of the names of the tests of the open set */
    size_t subtasks_opened, tests_in_set;
};

static bool open_set(struct parsing *parsing, const char *const *words)
{
    struct reader *reader = parsing->reader;
    bool is_subtask = text_is(words[0], "@subtask");
    if (!words[1])
        return fail(reader->err, 0, "%s needs a name", words[0]);
    if (is_subtask && subtasks_find(parsing->subtasks, words[1]) == parsing->subtasks->count)
        return fail(reader->err, 0, "subtasks.json has no subtask %s; add it there", words[1]);
    parsing->prefix =
        is_subtask ? arena_format(&reader->temporary, "%zu", parsing->subtasks_opened++) : words[1];
    parsing->tests_in_set = 0;
    return subtasks_add(reader, parsing->sets, (struct subtask){.name = words[1]});
}

static bool include_sets(struct parsing *parsing, const char *const *names)
{
    struct subtasks *sets = parsing->sets;
    EACH (name, names) {
        size_t set = subtasks_find(sets, *name);
        if (set == sets->count)
            return fail(parsing->reader->err, 0, "no set named %s comes before this line", *name);
        if (!subtasks_include(parsing->reader, sets, sets->count - 1, sets->items[set].tests))
            return false;
    }
    return true;
}

static bool copy_input(struct parsing *parsing, const char *const *words, struct test *test)
{
    struct reader *reader = parsing->reader;
    if (list_length(words) != 2)
        return fail(reader->err, 0, "%s takes one file name", words[0]);
    SCOPED(drop_text)
    char *path = xformat("gen/%s%s", text_is(words[0], "manual") ? "manual/" : "", words[1]);
    return reader_declared(reader, path, &test->input) &&
           wrapped_copy(reader, parsing->header, parsing->footer, &test->input);
}

static bool add_generator(struct parsing *parsing, const char *name)
{
    struct reader *reader = parsing->reader;
    struct source source = {0};
    if (recipes_generator(reader, name))
        return true;
    const char *file = text_starts(name, "./") ? name + 2 : name;
    SCOPED(drop_text) char *stem = text_ends(file, ".exe") ? path_stem(file) : xstrdup(file);
    if (!programs_find_tool(reader, &parsing->gen, LIST(stem), &source))
        return false;
    if (!source.path)
        return fail(reader->err, 0, "gen/ has no source of the generator %s; add it", name);
    recipes_add_generator(reader, name, source);
    return true;
}

/* The Makefile in gen/ builds NAME.cpp as NAME.exe, which the scripts there may run. */
static bool add_built_programs(struct parsing *parsing)
{
    struct reader *reader = parsing->reader;
    const struct jury *jury = &reader->problem->jury;
    SCOPED(list_free) struct list built = {0};
    size_t generator_count = jury->generator_count;
    EACH_ENTRY (entry, &parsing->gen) {
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        SCOPED(drop_text) char *executable = xformat("%s.exe", stem);
        bool is_run = false;
        for (size_t i = 0; text_ends(entry->name, ".cpp") && i < generator_count; i++)
            is_run |= !text_ends(jury->generators[i].path, ".cpp") &&
                      programs_mention(&jury->generators[i], executable);
        struct source source = {0};
        if (!is_run)
            continue;
        if (!programs_find_tool(reader, &parsing->gen, LIST(stem), &source))
            return false;
        list_take(&built, path_join("gen", executable));
        recipes_add_generator(reader, built.items[built.count - 1], source);
    }
    parsing->folder->built = arena_list(reader->arena, built.items);
    return true;
}

static bool add_test(struct parsing *parsing, const char *line)
{
    struct reader *reader = parsing->reader;
    struct test test = {0};
    SCOPED(list_free) struct list split = {0};
    if (!shell_words_without_comments(line, &split, reader->err))
        return false;
    const char *const *words = arena_list(reader->arena, split.items);
    if (reader->problem->kind == KIND_OUTPUT_ONLY)
        test.name = arena_format(reader->arena, "%02zu", parsing->sets->test_count + 1);
    else
        test.name =
            arena_format(reader->arena, "%s-%02zu", parsing->prefix, ++parsing->tests_in_set);
    if (list_has(LIST("manual", "copy"), words[0]))
        return copy_input(parsing, words, &test) && subtasks_append(reader, parsing->sets, test);
    test.recipe =
        reader_recipe(reader, (struct recipe){.origin = lines_place(reader->arena, &parsing->lines),
                                              .command = words,
                                              .folder = parsing->folder,
                                              .header = parsing->header,
                                              .footer = parsing->footer});
    return add_generator(parsing, words[0]) && subtasks_append(reader, parsing->sets, test);
}

static bool read_line(struct parsing *parsing, const char *line)
{
    struct reader *reader = parsing->reader;
    const char *const *words = reader_words(reader, line);
    if (list_has(LIST("@subtask", "@testset"), words[0]))
        return open_set(parsing, words);
    if (!parsing->sets->count)
        return fail(reader->err, 0, "@subtask or @testset must come first");
    if (text_is(words[0], "@include"))
        return include_sets(parsing, words + 1);
    if (*line == '@')
        return fail(reader->err, 0, "%s is none of @subtask, @testset and @include", words[0]);
    return add_test(parsing, line);
}

/* Where gen/data is missing, the Makefile would make it by running gen/data.py. */
static bool load_data(struct parsing *parsing)
{
    struct reader *reader = parsing->reader;
    const char *path = NULL, *script = NULL;
    if (!reader_find(reader, parsing->gen.path, "data", &path) ||
        !reader_find(reader, parsing->gen.path, "data.py", &script))
        return false;
    if (path || !script)
        return !path || reader_lines(reader, path, &parsing->lines);
    struct list_generator list_generator = {0};
    struct listing made;
    const char *files = parsing->gen.path;
    if (reader_without_links(reader, &files))
        list_generator.files = files;
    if (!programs_tool(reader, script, &list_generator.program) ||
        !programs_run_list_generator(reader, &list_generator, &made) ||
        !reader_lines(reader, reader_join(reader, made.path, LIST_GENERATOR_OUTPUT),
                      &parsing->lines))
        return false;
    parsing->lines.name = "the output of gen/data.py";
    return true;
}

static bool read_text(struct parsing *parsing, const char *name, const char **text)
{
    const char *path = NULL;
    return reader_find(parsing->reader, parsing->gen.path, name, &path) &&
           reader_text(parsing->reader, path, parsing->reader->arena, text);
}

bool tps_read_data(struct tps *tps, struct subtasks *sets)
{
    struct reader *reader = tps->reader;
    struct parsing parsing = {.reader = reader, .subtasks = &tps->all, .sets = sets};
    if (!reader_list_inner(reader, reader->top.path, "gen", &parsing.gen))
        return false;
    if (!parsing.gen.path)
        return true;
    if (!load_data(&parsing) || !read_text(&parsing, "input.header", &parsing.header) ||
        !read_text(&parsing, "input.footer", &parsing.footer))
        return false;
    parsing.folder = work_folder_read(reader, &parsing.gen,
                                      LIST("manual", "tests", "solution", "sandbox", "logs",
                                           "scripts", "statement", "editorial", "public", "grader",
                                           "checker", "validator", "solutions.json"));
    parsing.folder->start = "gen";
    for (const char *line; (line = lines_next(&parsing.lines));) {
        if (*line != '#' && !read_line(&parsing, line))
            return fail_in(reader->err, "%s", lines_place(reader->arena, &parsing.lines));
    }
    return add_built_programs(&parsing);
}
