/* Reading a Sinol package, as the Polish olympiad and SIO2 have them. */
#include "package/sinol/sinol.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/programs.h"
#include "package/solutions.h"

enum { MOST_EXTRA_FILES = 1000 };

/* Whether in/ has an input such as abc1a.in, and prog/ a program that starts with its id. */
static bool shares_an_id(struct reader *reader)
{
    struct listing inputs, programs;
    if (!reader_list_inner(reader, reader->top.path, "in", &inputs) ||
        !reader_list_inner(reader, reader->top.path, "prog", &programs))
        return false;
    for (size_t i = 0; i < programs.count; i++) {
        const char *name = programs.entries[i].name,
                   *input = inputs.count ? inputs.entries->name : "";
        size_t length = strcspn(input, DIGITS);
        if (strstr(name, "ingen.") ||
            (length && text_ends(input, ".in") && !strncmp(name, input, length)))
            return true;
    }
    return false;
}

/* Without programs, doc/abczad.tex shows it; or a group's letter, as in abc/in/abc1a.in. */
static bool has_sinol_names(struct reader *reader)
{
    struct listing inputs, documents;
    if (!reader_list_inner(reader, reader->top.path, "in", &inputs) || !inputs.count ||
        !reader_list_inner(reader, reader->top.path, "doc", &documents))
        return false;
    const char *first = inputs.entries->name;
    SCOPED(drop_text) char *id = xstrndup(first, strcspn(first, DIGITS));
    SCOPED(drop_text) char *statement = xformat("%szad", id);
    bool has_letter = false;
    EACH_ENTRY (entry, &inputs) {
        const char *number = text_starts(entry->name, id) ? entry->name + strlen(id) : "";
        if (!*id || !is_digit(*number) || !text_ends(number, ".in"))
            return false;
        has_letter |= text_is(number + strspn(number, DIGITS), "a.in");
    }
    EACH_ENTRY (entry, &documents) {
        if (text_starts(entry->name, statement))
            return true;
    }
    return has_letter && text_is(id, path_name(reader->top.path));
}

bool sinol_matches(struct reader *reader)
{
    const struct entry *programs = listing_find(&reader->top, "prog");
    const struct entry *inputs = listing_find(&reader->top, "in");
    if (inputs && ((programs && shares_an_id(reader)) ||
                   (listing_find(&reader->top, "out") && has_sinol_names(reader))))
        return true;
    return (programs || inputs) && yaml_file_has_key(reader, "config.yml",
                                                     LIST("title", "sinol_task_id", "time_limit",
                                                          "time_limits", "memory_limit", "scores"));
}

/* Without a stated id, the names of the files tell it, as the folder may have been renamed. */
static bool find_id(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    const char *folder = path_name(reader->problem->folder), *guess = NULL;
    if (!yaml_text(reader, sinol->config, "sinol_task_id", &sinol->id))
        return false;
    for (size_t i = 0; i < sinol->programs.count && !guess; i++) {
        const char *name = sinol->programs.entries[i].name, *role = strstr(name, "ingen.");
        guess = role ? arena_format(reader->arena, "%.*s", (int)(role - name), name) : NULL;
    }
    for (size_t i = 0; i < sinol->inputs.count && !guess; i++) {
        const char *name = sinol->inputs.entries[i].name;
        int length = text_starts(name, folder) && is_digit(name[strlen(folder)])
                         ? (int)strlen(folder)
                         : (int)strcspn(name, "0123456789.");
        guess = text_ends(name, ".in") ? arena_format(reader->arena, "%.*s", length, name) : NULL;
    }
    if (!sinol->id)
        sinol->id = guess ? guess : folder;
    return true;
}

bool sinol_find_tool(struct sinol *sinol, const char *role, struct source *source)
{
    SCOPED(drop_text) char *stem = xformat("%s%s", sinol->id, role);
    return programs_find_tool(sinol->reader, &sinol->programs, LIST(stem), source);
}

static bool read_tools(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    struct problem *problem = reader->problem;
    struct tool validator = {0};
    double processes = 1;
    problem->checker.protocol = problem->manager.protocol = PROTOCOL_SINOL;
    if (!sinol_find_tool(sinol, "soc", &problem->manager.source) ||
        !sinol_find_tool(sinol, "inwer", &validator.source) ||
        !yaml_number(reader, sinol->config, "num_processes", 1, MOST_PROCESSES, &processes))
        return false;
    if (validator.source.path)
        reader_add_validator(reader, validator);
    if (!problem->manager.source.path && !sinol_find_tool(sinol, "chk", &problem->checker.source))
        return false;
    EACH_ENTRY (entry, &sinol->programs) {
        if (!problem->manager.source.path && !problem->checker.source.path &&
            strstr(entry->name, "chk."))
            reader_doubt(reader, DOUBT_CHECKER, reader_join(reader, "prog", entry->name),
                         "it is not used; name the checker like %schk.cpp", sinol->id);
    }
    if (!problem->manager.source.path)
        return true;
    problem->kind = KIND_COMMUNICATION;
    problem->communication = (struct communication){.processes = (int)processes,
                                                    .always_index = true,
                                                    .time_of_each = true,
                                                    .descriptor_numbers = true};
    return true;
}

static bool add_extra_files(struct sinol *sinol, const char *const *names,
                            const char *const *compiled, struct driver *driver)
{
    struct reader *reader = sinol->reader;
    if (list_length(names) > MOST_EXTRA_FILES)
        return fail(reader->err, 0, "a submission may be given %d files", MOST_EXTRA_FILES);
    EACH (name, names) {
        SCOPED(drop_text) char *relative = path_join("prog", *name);
        const char *path = NULL;
        if (!reader_declared(reader, relative, &path))
            return false;
        reader_driver_file(reader, driver, path, NULL)->not_compiled = !list_has(compiled, *name);
    }
    return true;
}

/* An extra argument for the compiler is a file in prog/ to compile too, or else a flag. */
static bool read_driver(struct sinol *sinol, const char *language)
{
    struct reader *reader = sinol->reader;
    const cJSON *config = sinol->config, *by_language = NULL, *at_run_time = NULL;
    const char *const *files = NULL, *const *args = NULL, *const *run_files = NULL;
    SCOPED(list_free) struct list sources = {0};
    SCOPED(list_free) struct list flags = {0};
    struct driver driver = {.language = language};
    if (!yaml_words(reader, config, "extra_compilation_files", &files) ||
        !yaml_map(reader, config, "extra_compilation_args", &by_language) ||
        !yaml_map(reader, config, "extra_execution_files", &at_run_time) ||
        !yaml_words(reader, by_language, language, &args) ||
        !yaml_words(reader, at_run_time, language, &run_files))
        return false;
    EACH (arg, args)
        list_add(listing_search(&sinol->programs, *arg) ? &sources : &flags, *arg);
    driver.flags = arena_list(reader->arena, flags.items);
    if (!add_extra_files(sinol, files, NULL, &driver) ||
        !add_extra_files(sinol, run_files, NULL, &driver) ||
        !add_extra_files(sinol, sources.items, sources.items, &driver))
        return false;
    if (driver.file_count || driver.flags)
        reader_add_driver(reader, driver);
    return true;
}

/* The id, then perhaps "s" or "b", digits, and "_" with any text. */
static bool is_solution(const struct sinol *sinol, const char *name)
{
    if (!text_starts(name, sinol->id) || !programs_is_source(name) || text_ends(name, ".sh"))
        return false;
    const char *rest = name + strlen(sinol->id);
    rest += *rest == 's' || *rest == 'b';
    rest += strspn(rest, DIGITS);
    return *rest == '_' || rest == path_extension(name);
}

static bool read_solutions(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    const char *main = NULL;
    EACH_ENTRY (entry, &sinol->programs) {
        const char *path = NULL;
        if (!is_solution(sinol, entry->name))
            continue;
        if (!reader_entry_path(reader, &sinol->programs, entry, &path))
            return false;
        struct solution *solution = programs_add_solution(reader, path, entry->name);
        if (!programs_add_headers(reader, &solution->source, &sinol->programs))
            return false;
    }
    if (!programs_find(reader, &sinol->programs, LIST(sinol->id), &main))
        return false;
    programs_set_main(reader, main);
    return true;
}

static bool expect_points(struct sinol *sinol, const cJSON *map, struct expectation *expectation)
{
    expectation->origin = "sinol_expected_scores";
    expectation->has_score = sinol->reader->problem->scored && yaml_member(map, "points");
    if (!yaml_number(sinol->reader, map, "points", 0, MOST_POINTS, &expectation->least_score))
        return false;
    expectation->most_score = expectation->least_score;
    return true;
}

/* A group's result is its status alone, or a map with its status and points. */
static bool expect_of_group(struct sinol *sinol, struct solution *solution, const cJSON *result)
{
    static const unsigned required[] = {0, SET_WA, SET_TLE, SET_MLE, SET_CRASH & ~SET_MLE};
    struct reader *reader = sinol->reader;
    struct expectation expectation = {.scope = subtasks_scope(reader, result->string)};
    const char *status = cJSON_IsString(result) ? result->valuestring : "OK";
    size_t index = 0;
    if (!yaml_text(reader, result, "status", &status) ||
        !list_choose(LIST("OK", "WA", "TL", "ML", "RE"), status, &index, reader->err) ||
        !expect_points(sinol, result, &expectation))
        return fail_in(reader->err, "group %s", result->string);
    expectation.required = required[index];
    expectation.permitted = index ? 0 : SET_AC;
    if (expectation.required == SET_TLE)
        solution->timing_role = TIMING_TOO_SLOW;
    solution_expect(reader, solution, expectation);
    return true;
}

static bool read_expectations(struct sinol *sinol, struct solution *solution)
{
    struct reader *reader = sinol->reader;
    const cJSON *all = NULL, *own = NULL, *groups = NULL;
    struct expectation total = {0};
    if (!yaml_map(reader, sinol->config, "sinol_expected_scores", &all) ||
        !yaml_map(reader, all, solution->source.name, &own) ||
        !yaml_map(reader, own, "expected", &groups) || !expect_points(sinol, own, &total))
        return false;
    if (solution == reader->problem->jury.main_solution)
        solution_expect_by_name(reader, solution);
    if (total.has_score)
        solution_expect(reader, solution, total);
    EACH_ITEM (result, groups) {
        if (!expect_of_group(sinol, solution, result))
            return false;
    }
    return true;
}

static bool read_package(struct sinol *sinol, const char *path)
{
    struct reader *reader = sinol->reader;
    struct problem *problem = reader->problem;
    const char *contest = "default";
    if (!find_id(sinol) || !yaml_text(reader, sinol->config, "title", &problem->title) ||
        !yaml_text(reader, sinol->config, "sinol_contest_type", &contest) || !read_tools(sinol))
        return false;
    sinol->is_icpc = strcasecmp(contest, "icpc") == 0;
    problem->rounding = (struct rounding){ROUND_GROUPS_UP, 0};
    problem->slow_runs_earn_less = strcasecmp(contest, "oi") == 0;
    if (!yaml_member(sinol->config, "time_limit") && !yaml_member(sinol->config, "time_limits"))
        reader_warn(reader, path ? path : problem->folder,
                    "it states no time limit, so SIO2's 10 s apply; set time_limit in config.yml");
    EACH (language, LIST("cpp", "c", "py", "rs", "java", "pas")) {
        if (!read_driver(sinol, *language))
            return false;
    }
    if (!read_solutions(sinol) || !sinol_read_tests(sinol))
        return false;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        struct solution *solution = &problem->jury.solutions[i];
        if (!read_expectations(sinol, solution))
            return fail_in(reader->err, "sinol_expected_scores: %s", solution->source.name);
    }
    return true;
}

bool sinol_read(struct reader *reader)
{
    SCOPED(drop_json) cJSON *config = NULL;
    struct sinol sinol = {.reader = reader};
    const char *top = reader->top.path, *path = NULL;
    if (!yaml_manifest(reader, "config.yml", &path, &config) ||
        !reader_list_inner(reader, top, "prog", &sinol.programs) ||
        !reader_list_inner(reader, top, "in", &sinol.inputs) ||
        !reader_list_inner(reader, top, "out", &sinol.answers))
        return false;
    sinol.config = config;
    return read_package(&sinol, path) || fail_in(reader->err, "%s", path ? path : top);
}
