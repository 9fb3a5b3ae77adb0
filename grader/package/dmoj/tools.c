/* The programs of a DMOJ problem, and the checkers that are built into DMOJ. */
#include "package/dmoj/dmoj.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/recipes.h"

#include <math.h>

enum { MOST_GENERATORS = 100, MOST_TOOL_FILES = 100 };

#define BY_LINE(how)                                                                               \
    {                                                                                              \
        .mode = (how), .blank_lines = BLANK_LINES_IGNORED                                          \
    }

static const struct stock_checker {
    const char *name;
    struct comparison comparison;
} stock_checkers[] = {
    {"standard", BY_LINE(COMPARE_TOKENS_BY_LINE)},
    {"floats", BY_LINE(COMPARE_TOKENS_BY_LINE)},
    {"floatsabs", BY_LINE(COMPARE_TOKENS_BY_LINE)},
    {"floatsrel", BY_LINE(COMPARE_TOKENS_BY_LINE)},
    {"identical", {.mode = COMPARE_TEXT}},
    {"rstripped", {.mode = COMPARE_TRIMMED_LINES, .blank_lines = BLANK_LINES_COUNT}},
    {"sorted", BY_LINE(COMPARE_SORTED_LINES)},
    {"unordered", {.mode = COMPARE_SORTED_TOKENS}},
    {"easy", {.mode = COMPARE_CHARACTERS}},
    {"linecount", BY_LINE(COMPARE_SHARE_OF_LINES)},
    {"linematches", BY_LINE(COMPARE_SHARE_OF_LINES)},
};

static bool read_tolerance(struct reader *reader, const char *name, const cJSON *args,
                           struct comparison *comparison)
{
    size_t index = text_ends(name, "abs") ? 1 : text_ends(name, "rel") ? 2 : 0;
    double digits = 6;
    if (!yaml_number(reader, args, "precision", -18, 18, &digits) ||
        !yaml_choice(reader, args, "error_mode", LIST("default", "absolute", "relative"), &index))
        return false;
    comparison->numeric = true;
    comparison->absolute_tolerance = index == 2 ? 0 : pow(10, -trunc(digits));
    comparison->relative_tolerance = index == 1 ? 0 : pow(10, -trunc(digits));
    return true;
}

static bool read_weights(struct reader *reader, const cJSON *args, struct comparison *comparison)
{
    const char *const *words = LIST("1");
    double *weights = NULL, sum = 0;
    if (!yaml_words(reader, args, "point_distribution", &words))
        return false;
    EACH (word, words) {
        double *weight = ARENA_PUSH(reader->arena, weights, comparison->line_weight_count);
        if (!yaml_to_number(*word, weight) || *weight < 0 || *weight > MOST_POINTS)
            return fail(reader->err, 0, "point_distribution must list numbers");
        sum += *weight;
    }
    comparison->line_weights = weights;
    if (!yaml_is_false(yaml_member(args, "filler_lines_required")))
        comparison->blank_lines = BLANK_LINES_COUNT;
    return sum > 0 || fail(reader->err, 0, "point_distribution must give some points");
}

static bool read_stock_checker(struct dmoj *dmoj, const char *name, const cJSON *args)
{
    struct reader *reader = dmoj->reader;
    struct comparison *comparison = &dmoj->comparison;
    const struct stock_checker *stock = ROW_NAMED(stock_checkers, name);
    size_t by_tokens = 0;
    if (!stock)
        return fail(reader->err, 0, "DMOJ has no checker named %s; correct it", name);
    name = stock->name;
    *comparison = stock->comparison;
    if (!yaml_choice(reader, args, "split_on", LIST("lines", "whitespace"), &by_tokens))
        return false;
    if (text_is(name, "sorted") && by_tokens)
        comparison->mode = COMPARE_SORTED_TOKENS;
    if (text_is(name, "rstripped") && yaml_is_true(yaml_member(args, "filter_new_line")))
        comparison->blank_lines = BLANK_LINES_IGNORED;
    if (text_starts(name, "floats"))
        return read_tolerance(reader, name, args, comparison);
    return !text_is(name, "linematches") || read_weights(reader, args, comparison);
}

/* DMOJ's names for languages that the extension does not tell. */
static const char *language_id_of(const char *name)
{
    static const char *const ids[][2] = {
        {"PY2", "python2"}, {"PYPY", "python2"}, {"PY3", "python3"}, {"CPP03", "cpp03"},
        {"CPP11", "cpp11"}, {"CPP14", "cpp14"},  {"CPP17", "cpp17"}, {"CPP23", "cpp23"}};
    const char *const(*id)[2] = name ? ROW_NAMED(ids, name) : NULL;
    return id ? (*id)[1] : NULL;
}

/* `files` is a name or a list of them; `options` has the flags and the language, or is NULL. */
static bool read_program(struct dmoj *dmoj, const cJSON *files, const cJSON *options,
                         struct source *source)
{
    struct reader *reader = dmoj->reader;
    const char *paths[MOST_TOOL_FILES], *language = NULL;
    size_t count = 0, main = 0;
    bool is_list = cJSON_IsArray(files);
    for (const cJSON *file = is_list ? files->child : files; file;
         file = is_list ? file->next : 0) {
        if (!cJSON_IsString(file) || count == MOST_TOOL_FILES)
            return fail(reader->err, 0, "a program is a file's name, or a list of up to %d",
                        MOST_TOOL_FILES);
        if (!dmoj_file(dmoj, file->valuestring, &paths[count++]))
            return false;
    }
    if (!count)
        return fail(reader->err, 0, "it names no files; add its source");
    while (main + 1 < count && !programs_is_source(paths[main]))
        main++;
    if (!programs_tool(reader, paths[main], source) ||
        !yaml_words(reader, options, "flags", &source->flags) ||
        !yaml_text(reader, options, "lang", &language) ||
        !yaml_text(reader, options, "language", &language))
        return false;
    source->language = language_id_of(language);
    for (size_t i = 0; i < count; i++)
        programs_add_file(reader, source, paths[i]);
    return programs_supply_testlib(reader, source);
}

static bool read_argument_format(struct reader *reader, const char *format, struct tool *tool)
{
    SCOPED(drop_text) char *input = text_replace(format, "{input_file}", "{input}");
    SCOPED(drop_text) char *output = text_replace(input, "{output_file}", "{output}");
    SCOPED(drop_text) char *line = text_replace(output, "{answer_file}", "{answer}");
    SCOPED(list_free) struct list words = {0};
    if (!shell_words(line, &words, reader->err))
        return fail_in(reader->err, "args_format_string");
    tool->args = arena_list(reader->arena, words.items);
    return true;
}

static bool read_bridged(struct dmoj *dmoj, const cJSON *args, bool interacts, struct tool *tool)
{
    static const enum protocol protocols[] = {PROTOCOL_DMOJ, PROTOCOL_TESTLIB, PROTOCOL_COCI,
                                              PROTOCOL_PEG};
    struct reader *reader = dmoj->reader;
    const char *format = NULL;
    size_t index = 0;
    if (!yaml_choice(reader, args, "type",
                     LIST("default", "testlib", "coci", interacts ? NULL : "peg"), &index))
        return false;
    tool->protocol = protocols[index];
    if (tool->protocol == PROTOCOL_TESTLIB)
        reader->problem->checker_scale = SCALE_POINTS;
    else if (interacts)
        format = "{input_file} {answer_file}";
    return yaml_text(reader, args, "args_format_string", &format) &&
           (!format || read_argument_format(reader, format, tool)) &&
           read_program(dmoj, yaml_member(args, "files"), args, &tool->source);
}

bool dmoj_read_checker(struct dmoj *dmoj, const struct dmoj_node *node)
{
    struct reader *reader = dmoj->reader;
    struct problem *problem = reader->problem;
    const cJSON *checker = yaml_member(dmoj_owner(node, "checker"), "checker"), *args = NULL;
    const char *name = cJSON_IsString(checker) ? checker->valuestring : "standard";
    bool is_first = !dmoj->all.test_count;
    if (problem->kind == KIND_INTERACTIVE ||
        (!is_first && (checker == dmoj->checker || cJSON_Compare(checker, dmoj->checker, true))))
        return true;
    dmoj->checker = checker;
    if (!yaml_text(reader, checker, "name", &name) || !yaml_map(reader, checker, "args", &args))
        return fail_in(reader->err, "checker");
    if (strchr(name, '.'))
        return fail(reader->err, 0,
                    "the checker %s is a plug-in that runs inside DMOJ, which is not supported; "
                    "rewrite it as a `bridged` checker",
                    name);
    bool is_bridged = list_has_in_any_case(LIST("bridged"), name);
    if (!is_first && (is_bridged || problem->checker.source.path))
        return fail(reader->err, 0, "a `bridged` checker must be the same for all the cases");
    return (is_bridged ? read_bridged(dmoj, args, false, &problem->checker)
                       : read_stock_checker(dmoj, name, args)) ||
           fail_in(reader->err, "checker");
}

bool dmoj_read_interactor(struct dmoj *dmoj)
{
    struct reader *reader = dmoj->reader;
    const cJSON *options = NULL;
    if (!yaml_map(reader, dmoj->root.map, "interactive", &options))
        return false;
    if (!options)
        return true;
    struct tool *interactor = &reader->problem->interactor;
    reader->problem->kind = KIND_INTERACTIVE;
    if (!read_bridged(dmoj, options, true, interactor))
        return fail_in(reader->err, "interactive");
    bool has_modules = interactor->source.entry && interactor->source.extra_file_count;
    if (has_modules || yaml_is_false(yaml_member(options, "unbuffered")))
        return true;
    struct drivers *drivers = arena_alloc(reader->arena, sizeof *drivers);
    interactor->source.drivers = drivers;
    return dmoj_unbuffer(reader, drivers);
}

bool dmoj_read_signature_grader(struct dmoj *dmoj)
{
    struct reader *reader = dmoj->reader;
    const cJSON *options = NULL;
    const char *entry = NULL, *header = NULL;
    if (!yaml_map(reader, dmoj->root.map, "signature_grader", &options) ||
        !yaml_text(reader, options, "entry", &entry) ||
        !yaml_text(reader, options, "header", &header))
        return false;
    if (!options)
        return true;
    if (!entry || !header)
        return fail(reader->err, 0, "signature_grader needs an entry and a header");
    if (!dmoj_file(dmoj, entry, &entry) || !dmoj_file(dmoj, header, &header))
        return false;
    const char *prefix = arena_format(
        reader->arena, "#include \"%s\"\n%s#line 1\n", path_name(header),
        yaml_is_true(yaml_member(options, "allow_main")) ? "" : "#define main submitted_main\n");
    /* The entry is compiled in the submission's language, whatever its own name says. */
    EACH (language, LIST("cpp", "c")) {
        SCOPED(drop_text) char *name = xformat("signature_grader.%s", *language);
        struct driver driver = {.language = *language,
                                .prefix = prefix,
                                .flags = arena_list(reader->arena, LIST("-DSIGNATURE_GRADER"))};
        reader_driver_file(reader, &driver, entry, name);
        reader_driver_file(reader, &driver, header, NULL);
        reader_add_driver(reader, driver);
    }
    reader->problem->drivers.required = true;
    return true;
}

static bool add_generator(struct dmoj *dmoj, const cJSON *generator)
{
    struct reader *reader = dmoj->reader;
    bool is_map = cJSON_IsObject(generator);
    struct source source;
    if (generator == dmoj->generator)
        return true;
    if (!read_program(dmoj, is_map ? yaml_member(generator, "source") : generator,
                      is_map ? generator : NULL, &source))
        return fail_in(reader->err, "generator");
    /* One source may be built with other flags or files for another case. */
    SCOPED(drop_text) char *flags = list_join(source.flags, " ");
    dmoj->generator = generator;
    dmoj->generator_name =
        arena_format(reader->arena, "%s%s%s", path_name(source.path), *flags ? " " : "", flags);
    recipes_add_generator(reader, dmoj->generator_name, source);
    return reader->problem->jury.generator_count <= MOST_GENERATORS ||
           fail(reader->err, 0, "there are more than %d generators", MOST_GENERATORS);
}

bool dmoj_read_recipe(struct dmoj *dmoj, const struct dmoj_node *node, struct test *test)
{
    struct reader *reader = dmoj->reader;
    const cJSON *generator = yaml_member(dmoj_owner(node, "generator"), "generator");
    const char *const *args = NULL, *given = NULL;
    if (!add_generator(dmoj, generator) ||
        !yaml_words(reader, dmoj_owner(node, "generator_args"), "generator_args", &args) ||
        (!list_length(args) && !yaml_words(reader, generator, "args", &args)) ||
        !yaml_text(reader, dmoj_owner(node, "generator_in"), "generator_in", &given) ||
        (given && !dmoj_file(dmoj, given, &given)))
        return false;
    SCOPED(list_free) struct list command = {0};
    list_add(&command, dmoj->generator_name);
    list_extend(&command, args);
    struct recipe *recipe =
        reader_recipe(reader, (struct recipe){.command = arena_list(reader->arena, command.items),
                                              .answer_file = "standard-error",
                                              .answer_on_errors = true});
    test->recipe = recipe;
    return reader_text(reader, given, reader->arena, &recipe->standard_input);
}
