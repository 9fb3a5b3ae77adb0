/* Reading a problem of the Hydro judge: an export, or its testdata/ folder alone. */
#include "package/hydro/hydro.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/programs.h"

#define WITHIN(absolute, relative)                                                                 \
    {                                                                                              \
        .numeric = true, .absolute_tolerance = (absolute), .relative_tolerance = (relative)        \
    }

/* testlib's stock checkers, which Hydro supplies, as comparisons that accept the same outputs. */
static const struct stock_checker {
    const char *const *names;
    struct comparison comparison;
} stock_checkers[] = {
    {LIST("wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp"), {0}},
    {LIST("yesno", "nyesno"), {.ignore_case = true}},
    {LIST("lcmp"), {.mode = COMPARE_TOKENS_BY_LINE}},
    {LIST("fcmp"), {.mode = COMPARE_LINES}},
    {LIST("uncmp"), {.mode = COMPARE_SORTED_TOKENS}},
    {LIST("rcmp4"), WITHIN(1e-4, 1e-4)},
    {LIST("rcmp6", "dcmp"), WITHIN(1e-6, 1e-6)},
    {LIST("rcmp9"), WITHIN(1e-9, 1e-9)},
    {LIST("rcmp", "acmp"), WITHIN(1.5e-6, 0)},
    {LIST("rncmp"), WITHIN(1.5e-5, 0)},
};

static const char *const config_names[] = {"config.yaml", "config.yml", "config.ini", NULL};

/* Vijos's list starts with a count, and its next line has fields between bars. */
static bool is_vijos_list(struct reader *reader)
{
    const char *path = NULL;
    struct lines lines;
    if (!reader_manifest(reader, "config.ini", &path) || !path ||
        !reader_lines(reader, path, &lines))
        return false;
    const char *first = lines_next(&lines), *second = lines_next(&lines);
    return second && is_digit(*first) && strchr(second, '|');
}

bool hydro_matches(struct reader *reader)
{
    const char *const *judging = LIST("time", "memory", "subtasks", "cases", "checker_type",
                                      "checker", "interactor", "filename");
    bool has_data = listing_find(&reader->top, "testdata");
    EACH (name, has_data ? config_names : NULL) {
        SCOPED(drop_text) char *path = xformat("%s/testdata/%s", reader->top.path, *name);
        if (path_is_file(path))
            return true;
    }
    return yaml_file_has_key(reader, "problem.yaml",
                             LIST("pid", "nSubmit", "nAccept", has_data ? "title" : NULL)) ||
           yaml_file_has_key(reader, "config.yaml", judging) ||
           yaml_file_has_key(reader, "config.yml", judging) || is_vijos_list(reader);
}

/* A program is a file's name, or a map with `file` and `lang`. */
static bool program_name(struct hydro *hydro, const char *key, const char **name)
{
    const cJSON *member = yaml_member(hydro->config, key);
    *name = NULL;
    if (!(cJSON_IsObject(member) ? yaml_text(hydro->reader, member, "file", name)
                                 : yaml_text(hydro->reader, hydro->config, key, name)))
        return false;
    return (*name && **name) ||
           fail(hydro->reader->err, 0, "the key %s must name the %s's source", key, key);
}

/* Hydro gives a tool more than its files, and takes more from its message than a score. */
static bool check_needs(struct reader *reader, const struct tool *tool)
{
    const char *const *needs =
        tool->protocol == PROTOCOL_SYZOJ
            ? LIST("\"code\"", "'code'")
            : LIST("HYDRO_", "user_code\"", "user_code'", "state.txt", "status(");
    EACH (need, needs) {
        if (programs_mention(&tool->source, *need))
            return fail(reader->err, 0,
                        "%s uses %s, which is not supported: a tool gets neither the submitted "
                        "code, nor Hydro's variables and state, and sets no status",
                        tool->source.name, *need);
    }
    return true;
}

static bool read_tool(struct hydro *hydro, const char *key, enum protocol protocol,
                      struct tool *tool)
{
    struct reader *reader = hydro->reader;
    const char *name = NULL, *path = NULL, *const *extras = NULL;
    tool->protocol = protocol;
    if (!program_name(hydro, key, &name) || !hydro_file(hydro, name, &path) ||
        !programs_tool(reader, path, &tool->source) ||
        !yaml_words(reader, hydro->config, "judge_extra_files", &extras))
        return false;
    EACH (extra, extras) {
        if (!hydro_file(hydro, *extra, &path))
            return false;
        if (!programs_is_source(path))
            programs_add_file(reader, &tool->source, path);
    }
    reader->problem->checker.scores_rejections =
        programs_mention(&tool->source, protocol == PROTOCOL_KATTIS ? "score.txt" : "score(");
    return check_needs(reader, tool) && programs_supply_testlib(reader, &tool->source);
}

static bool read_checker(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    const char *name = NULL;
    size_t index = 0;
    const char *const *types =
        LIST("default", "strict", "testlib", "hustoj", "qduoj", "syzoj", "lemon", "kattis");
    reader->states_comparison = yaml_member(hydro->config, "checker_type");
    if (!yaml_choice(reader, hydro->config, "checker_type", types, &index))
        return false;
    hydro->comparison =
        index == 1 ? (struct comparison){.mode = COMPARE_LINES, .blank_lines = BLANK_LINES_COUNT}
                   : (struct comparison){.mode = COMPARE_TRIMMED_LINES};
    enum protocol protocol = PROTOCOL_HYDRO;
    if (index < 2)
        return true;
    if (!program_name(hydro, "checker", &name) ||
        (index > 2 && !protocol_find(types[index], &protocol, reader->err)))
        return false;
    for (size_t i = 0; i < COUNT_OF(stock_checkers); i++) {
        if (list_has(stock_checkers[i].names, name)) {
            hydro->comparison = stock_checkers[i].comparison;
            return true;
        }
    }
    return read_tool(hydro, "checker", protocol, &reader->problem->checker);
}

/* They are copied in, and not compiled; a submission includes or imports them. */
static bool read_user_files(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    struct driver driver = {0};
    const char *const *names = NULL;
    if (!yaml_words(reader, hydro->config, "user_extra_files", &names))
        return false;
    EACH (name, names) {
        const char *path = NULL;
        if (list_has(LIST("compile.sh", "execute.sh"), *name))
            return fail(reader->err, 0,
                        "a problem's own %s is not supported; describe the problem in a "
                        "problem.json, with \"drivers\"",
                        *name);
        if (!hydro_file(hydro, *name, &path))
            return false;
        reader_driver_file(reader, &driver, path, NULL)->not_compiled = true;
    }
    if (driver.file_count)
        reader_add_driver(reader, driver);
    return true;
}

static bool read_file_names(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    const char *stem = NULL;
    if (!yaml_text(reader, hydro->config, "filename", &stem))
        return false;
    if (!stem || !*stem)
        return true;
    SCOPED(drop_text) char *input = xformat("%s.in", stem);
    SCOPED(drop_text) char *output = xformat("%s.out", stem);
    return reader_stream_name(reader, input, &reader->problem->input_file) &&
           reader_stream_name(reader, output, &reader->problem->output_file);
}

static bool read_kind(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    struct problem *problem = reader->problem;
    const char *type = "default";
    double passes = 1, processes = 2;
    if (!yaml_text(reader, hydro->config, "type", &type) ||
        !yaml_number(reader, hydro->config, "multi_pass", 0, MOST_PASSES, &passes) ||
        !yaml_number(reader, hydro->config, "num_processes", 1, MOST_PROCESSES, &processes))
        return false;
    problem->most_passes = GREATER((int)passes, 1);
    static const struct hydro_type {
        const char *name;
        enum problem_kind kind;
    } types[] = {{"default", KIND_BATCH},
                 {"submit_answer", KIND_OUTPUT_ONLY},
                 {"interactive", KIND_INTERACTIVE},
                 {"communication", KIND_COMMUNICATION}};
    const struct hydro_type *known = ROW_NAMED(types, type);
    if (!known)
        return fail(reader->err, 0, "Hydro problems of the type %s are not supported", type);
    problem->kind = known->kind;
    if (problem->kind == KIND_INTERACTIVE)
        return read_tool(hydro, "interactor", PROTOCOL_HYDRO, &problem->interactor);
    if (problem->kind != KIND_COMMUNICATION)
        return (problem->kind == KIND_OUTPUT_ONLY || read_file_names(hydro)) && read_checker(hydro);
    problem->communication = (struct communication){
        .processes = (int)processes, .always_index = true, .time_of_each = true};
    return read_tool(hydro, "manager", PROTOCOL_CMS, &problem->manager);
}

/* Hydro's passes go on while a tool writes nextpass.in, as only Kattis's do here. */
static bool adjust_to_checker(struct reader *reader)
{
    struct problem *problem = reader->problem;
    bool is_kattis = problem->checker.source.path && problem->checker.protocol == PROTOCOL_KATTIS;
    /* There an accepted output earns all, and score.txt is for a rejected one. */
    for (size_t i = 0; is_kattis && i < problem->test_count; i++)
        problem->tests[i].checker_score = CHECKER_SCORE_IGNORED;
    return problem->most_passes == 1 || is_kattis ||
           fail(reader->err, 0, "multi_pass is supported only with the checker_type kattis");
}

static bool list_named(struct reader *reader, const struct listing *parent, const char *name,
                       struct listing *listing)
{
    const struct entry *entry = listing_find(parent, name);
    *listing = (struct listing){0};
    return !entry || reader_list_inner(reader, parent->path, entry->name, listing);
}

static bool read_title(struct reader *reader)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    const char *path = NULL;
    return yaml_manifest(reader, "problem.yaml", &path, &yaml) &&
           (yaml_text(reader, yaml, "title", &reader->problem->title) ||
            fail_in(reader->err, "%s", path));
}

static void drop_hydro(struct hydro *hydro)
{
    cJSON_Delete(hydro->config);
}

bool hydro_read(struct reader *reader)
{
    SCOPED(drop_hydro) struct hydro hydro = {.reader = reader};
    const char *path = NULL;
    if (!read_title(reader) || !list_named(reader, &reader->top, "testdata", &hydro.data))
        return false;
    listing_sort(&reader->top);
    if (!hydro.data.path)
        hydro.data = reader->top;
    const struct listing *folders[] = {&hydro.data, &reader->top};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        EACH (name, config_names) {
            const struct entry *entry = path ? NULL : listing_find(folders[i], *name);
            if (entry && !reader_entry_path(reader, folders[i], entry, &path))
                return false;
        }
    }
    bool is_ini = path && strcasestr(path_extension(path), "ini");
    if (!list_named(reader, &hydro.data, "input", &hydro.inputs) ||
        !list_named(reader, &hydro.data, "output", &hydro.outputs) ||
        !yaml_load(reader, is_ini ? NULL : path, &hydro.config))
        return false;
    reader->problem->rounding = (struct rounding){ROUND_TESTS_DOWN, 0};
    reader->problem->passing_needs_full_score = reader->problem->crlf_is_usual = true;
    if ((is_ini && !hydro_convert_ini(&hydro, path)) || !read_kind(&hydro) ||
        !read_user_files(&hydro) || !hydro_read_cases(&hydro) || !adjust_to_checker(reader))
        return fail_in(reader->err, "%s", path ? path : hydro.data.path);
    if (hydro.data.entries != reader->top.entries)
        reader_unused_tools(reader, &hydro.data);
    return true;
}
