/* The tests of an Italian task: gen/GEN, task-maker's gen/cases.gen, or the files in input/. */
#include "package/cms/cms.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/recipes.h"
#include "package/work_folder.h"

enum { MOST_PROGRAMS = 1000 };

/* A generator or validator that cases.gen declares. */
struct declared {
    const char *name, *path;
    const char *const *args;
};

struct declarations {
    struct declared *items;
    size_t count;
    size_t preselected, current; /* of no meaning while there are none */
};

struct dependency {
    size_t subtask;
    const char *name, *place;
};

struct parsing {
    struct cms *cms;
    struct reader *reader;
    struct lines lines;
    bool is_cases;
    const struct work_folder *folder; /* NULL until a generator needs it */
    struct list stand_ins;            /* the paths of our scripts in place of links */
    struct declarations generators, validators;
    struct dependency *dependencies;
    size_t dependency_count;
};

static bool add_constraint_files(struct parsing *parsing, struct source *source)
{
    EACH (name, LIST("limiti.yaml", "constraints.yaml")) {
        const char *path = NULL;
        if (parsing->cms->gen.path &&
            !reader_find(parsing->reader, parsing->cms->gen.path, *name, &path))
            return false;
        if (path)
            programs_add_file(parsing->reader, source, path);
    }
    return true;
}

static bool load_tool(struct parsing *parsing, const char *path, struct source *source)
{
    if (!programs_tool(parsing->reader, path, source))
        return false;
    if (!list_has(parsing->stand_ins.items, path))
        return add_constraint_files(parsing, source);
    source->allowed_root = NULL;
    return true;
}

static bool add_validator(struct parsing *parsing, const char *path, const char **name)
{
    struct reader *reader = parsing->reader;
    const struct jury *jury = &reader->problem->jury;
    struct tool validator = {.on_call = true};
    *name = problem_short_path(reader->problem, path);
    if (reader_validator_at(reader, path))
        return true;
    /* An input of no subtask is checked by the first validator, as for the subtask 0. */
    if (!jury->validator_count)
        validator.args = arena_list(reader->arena, LIST("{input}", "0"));
    if (!load_tool(parsing, path, &validator.source))
        return false;
    reader_add_validator(reader, validator);
    return true;
}

/* Sets the validator of the last subtask to the current one. */
static bool choose_validator(struct parsing *parsing)
{
    struct reader *reader = parsing->reader;
    struct cms *cms = parsing->cms;
    size_t index = cms->all.count - 1;
    if (!parsing->validators.count)
        return true;
    const struct declared *validator = &parsing->validators.items[parsing->validators.current];
    const char *name = cms->all.items[index].name ? cms->all.items[index].name : "";
    SCOPED(drop_text) char *number = xformat("%zu", index + !parsing->is_cases);
    SCOPED(list_free) struct list args = {0};
    SCOPED(list_free) struct list environment = {0};
    const char *const *usual = LIST("INPUT", "ST_NUM");
    EACH (arg, list_length(validator->args) ? validator->args : usual) {
        size_t which = 0;
        if (!list_choose(LIST("INPUT", "ST_NUM", "ST_NAME"), *arg + (**arg == '$'), &which,
                         reader->err))
            return fail_in(reader->err, "the validator's argument %s", *arg);
        list_add(&args, LIST("{input}", number, name)[which]);
    }
    list_take(&environment, xformat("TM_SUBTASK=%zu", index));
    list_take(&environment, xformat("TM_SUBTASK_NAME=%s", name));
    struct validator_args run = {.args = arena_list(reader->arena, args.items),
                                 .environment = arena_list(reader->arena, environment.items)};
    if (add_validator(parsing, validator->path, &run.validator)) {
        cms->validations[index] = run;
    } else {
        /* Judging does not need it. */
        reader_warn(reader, validator->path, "the validator is not used: %s", reader->err->text);
        parsing->validators.count = 0;
    }
    return true;
}

static bool open_subtask(struct parsing *parsing, const char *points_text, const char *name)
{
    struct reader *reader = parsing->reader;
    struct cms *cms = parsing->cms;
    struct subtask subtask = {.name = name, .points = 100};
    if (points_text && !(text_to_number(points_text, &subtask.points) && subtask.points >= 0 &&
                         subtask.points <= MOST_POINTS))
        return fail(reader->err, 0, "a subtask's points must be a number, not \"%s\"", points_text);
    if (points_text && cms->all.count && !cms->has_subtasks)
        return fail(reader->err, 0, "tests come before the first subtask; move them into one");
    cms->has_subtasks |= points_text != NULL;
    parsing->generators.current = parsing->generators.preselected;
    parsing->validators.current = parsing->validators.preselected;
    *ARENA_PUSH(reader->arena, cms->validations, cms->validation_count) =
        (struct validator_args){0};
    return subtasks_add(reader, &cms->all, subtask) && choose_validator(parsing);
}

static bool stored_file(struct reader *reader, const struct listing *folder, const char *stem,
                        size_t number, const char **path)
{
    SCOPED(drop_text) char *name = xformat("%s%zu.txt", stem, number);
    return reader_listed_file(reader, folder, name, path);
}

/* The next test, with the files that input/ and output/ have for it. */
static bool begin_test(struct parsing *parsing, struct test *test)
{
    struct reader *reader = parsing->reader;
    struct cms *cms = parsing->cms;
    size_t number = cms->all.test_count;
    *test = (struct test){.name = arena_format(reader->arena, "%03zu", number)};
    return (cms->all.count || open_subtask(parsing, NULL, NULL)) &&
           stored_file(reader, &cms->inputs, "input", number, &test->input) &&
           stored_file(reader, &cms->outputs, "output", number, &test->answer);
}

static bool add_copy(struct parsing *parsing, const char *path)
{
    struct test test;
    return begin_test(parsing, &test) &&
           (test.input || reader_declared(parsing->reader, path, &test.input)) &&
           subtasks_append(parsing->reader, &parsing->cms->all, test);
}

/* Old generators cut the samples out of testo/FOLDER.tex, or else testo.tex, as the copy has it. */
static bool add_statement(struct reader *reader, struct source *source)
{
    SCOPED(drop_text) char *own = xformat("testo/%s.tex", path_name(reader->problem->folder));
    struct added_file *files = (struct added_file *)source->extra_files;
    const char *path = NULL;
    if (programs_mention(source, "getcwd") && !reader_find(reader, reader->top.path, own, &path))
        return false;
    if (path)
        *ARENA_PUSH(reader->arena, files, source->extra_file_count) =
            (struct added_file){.path = path, .name = "testo/testo.tex"};
    source->extra_files = files;
    return true;
}

/* Adds the generator if it is new, and gives it the files that its arguments name. */
static bool make_command(struct parsing *parsing, const struct declared *declared,
                         const char *const *args, struct list *command)
{
    struct reader *reader = parsing->reader;
    const char *name = problem_short_path(reader->problem, declared->path);
    struct source source;
    if (!recipes_generator(reader, name)) {
        if (!load_tool(parsing, declared->path, &source) || !add_statement(reader, &source))
            return false;
        recipes_add_generator(reader, name, source);
    }
    list_add(command, name);
    EACH (arg, args) {
        SCOPED(drop_text) char *joined = path_join(reader->top.path, *arg);
        const char *path = NULL;
        if (**arg != '/' && path_is_file(joined) && !reader_declared(reader, *arg, &path))
            return false;
        if (path)
            programs_add_file(reader, (struct source *)recipes_generator(reader, name), path);
        list_add(command, path ? path_name(path) : *arg);
    }
    return true;
}

static bool add_generated(struct parsing *parsing, size_t generator, const char *const *args)
{
    struct reader *reader = parsing->reader;
    SCOPED(list_free) struct list command = {0};
    struct test test;
    if (!begin_test(parsing, &test))
        return false;
    bool made = parsing->generators.count
                    ? make_command(parsing, &parsing->generators.items[generator], args, &command)
                    : fail(reader->err, 0,
                           "there is no input/input%zu.txt, and no generator to make it; add one",
                           parsing->cms->all.test_count);
    if (!made && !test.input)
        return false;
    if (made && !parsing->folder)
        parsing->folder = work_folder_read(reader, &parsing->cms->gen,
                                           LIST("input", "output", "sol", "bin", "att", "check",
                                                "cor", "statement", "testo", "task.yaml"));
    if (made)
        test.recipe = reader_recipe(
            reader, (struct recipe){.origin = lines_place(reader->arena, &parsing->lines),
                                    .command = arena_list(reader->arena, command.items),
                                    .folder = parsing->folder});
    /* A stored answer may belong to an input that the generator no longer makes. */
    if (!test.input)
        test.answer = NULL;
    return subtasks_append(reader, &parsing->cms->all, test);
}

static bool needs_subtask(struct parsing *parsing, const char *command)
{
    return parsing->cms->has_subtasks ||
           fail(parsing->reader->err, 0, "%s must follow the start of a subtask", command);
}

static bool add_dependencies(struct parsing *parsing, const char *names)
{
    struct reader *reader = parsing->reader;
    if (!needs_subtask(parsing, "STDEP"))
        return false;
    EACH (name, reader_words(reader, names))
        *ARENA_PUSH(&reader->temporary, parsing->dependencies, parsing->dependency_count) =
            (struct dependency){parsing->cms->all.count - 1, *name,
                                lines_place(reader->arena, &parsing->lines)};
    return true;
}

/* Anywhere but at the start of a subtask, it is the comment that CMS takes it for. */
static bool name_subtask(struct parsing *parsing, const char *name)
{
    struct subtasks *all = &parsing->cms->all;
    struct subtask *last = parsing->cms->has_subtasks ? &all->items[all->count - 1] : NULL;
    if (!last || last->name || last->tests.count || !*name || subtasks_find(all, name) < all->count)
        return true;
    last->name = arena_text(parsing->reader->arena, name);
    return choose_validator(parsing);
}

/* CMS allows blanks after the "#" of its two commands. task-maker, which has more, allows none. */
static bool read_gen_line(struct parsing *parsing, char *line)
{
    if (*line != '#')
        return add_generated(parsing, 0, reader_words(parsing->reader, strsep(&line, "#")));
    line++;
    const char *command = strsep(&line, ":");
    if (!line)
        return true;
    const char *value = text_trim(strsep(&line, "#"));
    if (text_is(command, "STNAME"))
        return name_subtask(parsing, value);
    if (text_is(command, "STDEP"))
        return add_dependencies(parsing, value);
    command += strspn(command, BLANKS);
    if (text_is(command, "ST"))
        return open_subtask(parsing, value, NULL);
    return !text_is(command, "COPY") || add_copy(parsing, value);
}

static bool find_declared(struct parsing *parsing, const struct declarations *declarations,
                          const char *name, size_t *index)
{
    for (*index = 0; name && *index < declarations->count; ++*index) {
        if (text_is(declarations->items[*index].name, name))
            return true;
    }
    return fail(parsing->reader->err, 0, "%s is not declared before this line",
                name ? name : "a program without a name");
}

/* "NAME PATH ARGS" declares a program, and "NAME" switches to it. */
static bool declare(struct parsing *parsing, struct declarations *declarations, const char *text)
{
    struct reader *reader = parsing->reader;
    const char *const *words = reader_words(reader, text);
    if (list_length(words) < 2)
        return needs_subtask(parsing, "a switch of programs") &&
               find_declared(parsing, declarations, words ? *words : NULL,
                             &declarations->current) &&
               choose_validator(parsing);
    struct declared declared = {.name = words[0], .args = words + 2};
    if (declarations->count == MOST_PROGRAMS)
        return fail(reader->err, 0, "more than %d programs are declared", MOST_PROGRAMS);
    if (!reader_declared(reader, words[1], &declared.path))
        return false;
    if (text_is(declared.name, "default"))
        declarations->preselected = declarations->count;
    *ARENA_PUSH(&reader->temporary, declarations->items, declarations->count) = declared;
    return true;
}

static bool add_case(struct parsing *parsing, const char *text, bool names_generator)
{
    SCOPED(list_free) struct list words = {0};
    size_t generator = parsing->generators.current;
    return needs_subtask(parsing, "a test") && shell_words(text, &words, parsing->reader->err) &&
           (!names_generator || find_declared(parsing, &parsing->generators,
                                              words.count ? *words.items : NULL, &generator)) &&
           add_generated(parsing, generator, names_generator ? words.items + 1 : words.items);
}

static bool read_cases_line(struct parsing *parsing, char *line)
{
    line = text_trim(strsep(&line, "#"));
    if (*line != ':')
        return !*line || add_case(parsing, line, false);
    line = text_trim(line + 1);
    const char *command = strsep(&line, BLANKS);
    const char *rest = line ? text_trim(line) : "";
    if (text_is(command, "SUBTASK")) {
        /* Its name is its description without the blanks. */
        SCOPED(list_free) struct list words = list_of_pieces(rest, BLANKS);
        SCOPED(drop_text) char *name = words.count > 1 ? list_join(words.items + 1, "") : NULL;
        return open_subtask(parsing, words.count ? *words.items : "", name);
    }
    if (text_is(command, "GEN"))
        return declare(parsing, &parsing->generators, rest);
    if (text_is(command, "VAL"))
        return declare(parsing, &parsing->validators, rest);
    if (text_is(command, "STDEP"))
        return add_dependencies(parsing, rest);
    if (text_is(command, "COPY"))
        return needs_subtask(parsing, "a test") && add_copy(parsing, rest);
    if (text_is(command, "RUN"))
        return add_case(parsing, rest, true);
    return text_is(command, "CONSTRAINT") ||
           fail(parsing->reader->err, 0,
                "%s is none of GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY and RUN", command);
}

static bool resolve_dependencies(struct parsing *parsing)
{
    struct reader *reader = parsing->reader;
    struct subtasks *all = &parsing->cms->all;
    for (size_t i = 0; i < parsing->dependency_count; i++) {
        const struct dependency *dependency = &parsing->dependencies[i];
        bool is_all = text_is(dependency->name, "*");
        size_t first = is_all ? 0 : subtasks_find(all, dependency->name);
        if (first == all->count)
            return fail(reader->err, 0, "%s: no subtask is named %s", dependency->place,
                        dependency->name);
        struct indexes *parts = &all->items[dependency->subtask].parts;
        for (size_t part = first; part < (is_all ? all->count : first + 1); part++)
            indexes_add(reader, parts, part);
        if ((all->memberships += is_all ? all->count : 1) > MOST_TESTS)
            break; /* uniting them refuses it */
    }
    return subtasks_unite(reader, all, true);
}

/* Old tasks link to /bin/echo or /bin/true, which they may not reach; a script does the same. */
static bool stand_in_for_link(struct parsing *parsing, const char **path)
{
    SCOPED(drop_text) char *real = path_real(*path);
    if (!real || !list_has(LIST("/bin/echo", "/usr/bin/echo", "/bin/true", "/usr/bin/true"), real))
        return false;
    SCOPED(drop_text) char *name = xformat("%s.sh", path_name(real));
    SCOPED(drop_text) char *script = xformat("#!/bin/sh\nexec %s \"$@\"\n", real);
    if (!reader_scratch_file(parsing->reader, name, script, path))
        return false;
    list_add(&parsing->stand_ins, *path);
    return true;
}

/* GEN has one generator and one validator, with fixed names. One that is out of reach is absent. */
static void declare_usual(struct parsing *parsing, struct declarations *declarations,
                          const char *const *stems)
{
    struct reader *reader = parsing->reader;
    const char *path = NULL;
    if (!programs_find(reader, &parsing->cms->gen, stems, &path) &&
        !stand_in_for_link(parsing, &path))
        reader_warn(reader, path, "it is not used: %s", reader->err->text);
    else if (path)
        *ARENA_PUSH(&reader->temporary, declarations->items, declarations->count) =
            (struct declared){.name = "default", .path = path};
}

static bool add_stored(struct parsing *parsing)
{
    for (;;) {
        struct test test;
        if (!begin_test(parsing, &test))
            return false;
        if (!test.input)
            return true;
        if (!subtasks_append(parsing->reader, &parsing->cms->all, test))
            return false;
    }
}

/* As after a gap in the numbers, or after the last line of GEN. */
static void warn_of_later_files(struct cms *cms)
{
    SCOPED(list_free) struct list later = {0};
    const struct listing *folders[] = {&cms->inputs, &cms->outputs};
    for (size_t at = 0; at < COUNT_OF(folders); at++) {
        const char *stem = at ? "output" : "input";
        for (size_t i = 0; i < folders[at]->count; i++) {
            const char *name = folders[at]->entries[i].name;
            if (text_starts(name, stem) && text_ends(name, ".txt") &&
                strtoul(name + strlen(stem), NULL, 10) >= cms->all.test_count)
                list_take(&later, path_join(folders[at]->path, name));
        }
    }
    reader_unused_tests(cms->reader, &later,
                        "tests are numbered from 0 without gaps, and GEN needs a line for each");
}

static bool read_recipe(struct parsing *parsing, const char *path)
{
    struct reader *reader = parsing->reader;
    if (!reader_lines(reader, path, &parsing->lines))
        return false;
    for (char *line; (line = lines_next(&parsing->lines));) {
        if (!(parsing->is_cases ? read_cases_line : read_gen_line)(parsing, line))
            return fail_in(reader->err, "%s", lines_place(reader->arena, &parsing->lines));
    }
    return resolve_dependencies(parsing);
}

static void drop_parsing(struct parsing *parsing)
{
    list_free(&parsing->stand_ins);
}

bool cms_read_tests(struct cms *cms)
{
    struct reader *reader = cms->reader;
    SCOPED(drop_parsing) struct parsing parsing = {.cms = cms, .reader = reader};
    const char *path = NULL;
    if (!reader_find(reader, reader->top.path, "gen/cases.gen", &path))
        return false;
    parsing.is_cases = path != NULL;
    cms->is_task_makers |= parsing.is_cases;
    if (!parsing.is_cases) {
        declare_usual(&parsing, &parsing.generators, LIST("generator", "generatore"));
        declare_usual(&parsing, &parsing.validators, LIST("validator", "valida"));
        if (!reader_find(reader, reader->top.path, "gen/GEN", &path))
            return false;
    }
    cms->has_recipe = path != NULL;
    if (!(path ? read_recipe(&parsing, path) : add_stored(&parsing)))
        return false;
    warn_of_later_files(cms);
    return true;
}
