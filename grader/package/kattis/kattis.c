/* Kattis packages: problem.yaml and the jury's tools. */
#include "package/kattis/kattis.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/python2.h"
#include "source/language.h"

#include <math.h>

static const char *const manifest_keys[] = {"problem_format_version",
                                            "type",
                                            "name",
                                            "uuid",
                                            "version",
                                            "author",
                                            "credits",
                                            "source",
                                            "source_url",
                                            "license",
                                            "rights_owner",
                                            "embargo_until",
                                            "limits",
                                            "validation",
                                            "validator_flags",
                                            "grading",
                                            "scoring",
                                            "keywords",
                                            "languages",
                                            "allow_file_writing",
                                            "constants",
                                            NULL};
static const char *const limit_keys[] = {"time_limit",
                                         "time_resolution",
                                         "time_multipliers",
                                         "time_multiplier",
                                         "time_safety_margin",
                                         "memory",
                                         "output",
                                         "code",
                                         "compilation_time",
                                         "compilation_memory",
                                         "validation_time",
                                         "validation_memory",
                                         "validation_output",
                                         "validation_passes",
                                         NULL};

static bool read_version(struct kattis *kattis, const cJSON *yaml)
{
    static const struct version {
        const char *name;
        enum kattis_version version;
        const char *format;
    } versions[] = {
        {"legacy", KATTIS_LEGACY, "kattis legacy"},
        {"legacy-icpc", KATTIS_LEGACY, "kattis legacy"},
        {"icpc-legacy", KATTIS_LEGACY, "kattis legacy"},
        {"2023-07", KATTIS_DRAFT, "kattis 2023-07"},
        {"2023-07-draft", KATTIS_DRAFT, "kattis 2023-07"},
        {"draft", KATTIS_DRAFT, "kattis 2023-07"},
        {"2025-09", KATTIS_2025, "kattis 2025-09"},
        {"2025-09-draft", KATTIS_2025, "kattis 2025-09"},
    };
    const char *name = "legacy";
    if (!yaml_text(kattis->reader, yaml, "problem_format_version", &name))
        return false;
    const struct version *known = ROW_NAMED(versions, name);
    if (!known)
        return fail(kattis->reader->err, 0,
                    "problem_format_version %s is not supported; legacy, 2023-07 and 2025-09 are",
                    name);
    kattis->version = known->version;
    kattis->reader->problem->format = known->format;
    return true;
}

/* Versions and dialects put the same words under `type` or under `validation`. */
static bool read_kind(struct kattis *kattis, const cJSON *yaml, const char *key)
{
    struct reader *reader = kattis->reader;
    SCOPED(list_free) struct list flags = {0};
    const char *const *words = NULL;
    const cJSON *node = yaml_member(yaml, key);
    if (cJSON_IsObject(node)) {
        EACH_ITEM (flag, node) {
            if (yaml_is_true(flag))
                list_add(&flags, flag->string);
        }
        kattis->validator_wanted = true;
        words = flags.items;
    } else if (!yaml_words(reader, yaml, key, &words)) {
        return false;
    }
    reader->problem->scored |= list_has_in_any_case(words, "scoring");
    reader->states_comparison |= list_has_in_any_case(words, "default");
    kattis->validator_wanted |= list_has_in_any_case(words, "custom");
    kattis->validator_scores |= list_has_in_any_case(words, "score");
    kattis->interactive |= list_has_in_any_case(words, "interactive");
    if (list_has_in_any_case(words, "multi-pass") || list_has_in_any_case(words, "multipass"))
        reader->problem->most_passes = 2;
    EACH (word, words) {
        if (!list_has_in_any_case(LIST("scoring", "default", "custom", "score", "interactive",
                                       "multi-pass", "multipass", "pass-fail"),
                                  *word))
            return fail(reader->err, 0,
                        "%s: %s is not supported; pass-fail, scoring, interactive and multi-pass "
                        "problems are, with default or custom validation",
                        key, *word);
    }
    return true;
}

static bool read_limits(struct kattis *kattis, const cJSON *limits)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    struct timing_rule *timing = &problem->jury.timing;
    const cJSON *factors = NULL;
    double seconds = 0, memory = 2048, output = 8, resolution = 1, passes = 2, code = 0;
    const double most_factor = 1000;
    if (kattis->version == KATTIS_LEGACY) {
        timing->accepted_factor = 5;
        timing->too_slow_factor = 2;
    }
    if (!yaml_number(reader, limits, "time_limit", LEAST_SECONDS, MOST_SECONDS, &seconds) ||
        !yaml_number(reader, limits, "time_resolution", LEAST_SECONDS, MOST_SECONDS, &resolution) ||
        !yaml_number(reader, limits, "memory", 1, MOST_MIB, &memory) ||
        !yaml_number(reader, limits, "output", 1, MOST_MIB, &output) ||
        !yaml_number(reader, limits, "code", 0, MOST_MIB, &code) ||
        !yaml_number(reader, limits, "validation_passes", 1, MOST_PASSES, &passes) ||
        !yaml_number(reader, limits, "time_multiplier", 0.1, most_factor,
                     &timing->accepted_factor) ||
        !yaml_number(reader, limits, "time_safety_margin", 0.1, most_factor,
                     &timing->too_slow_factor) ||
        !yaml_map(reader, limits, "time_multipliers", &factors) ||
        !yaml_number(reader, factors, "ac_to_time_limit", 1, most_factor,
                     &timing->accepted_factor) ||
        !yaml_number(reader, factors, "time_limit_to_tle", 1, most_factor,
                     &timing->too_slow_factor))
        return fail_in(reader->err, "limits");
    timing->resolution_us = llround(resolution * SECOND_US);
    problem->most_source_bytes = llround(code * KIB);
    if (problem->most_passes > 1)
        problem->most_passes = (int)passes;
    reader_set_limits(reader, seconds, memory, output);
    return true;
}

static void add_constant(struct list *pairs, const char *name, const char *variant,
                         const cJSON *value)
{
    if (!cJSON_IsString(value))
        return;
    list_take(pairs, xformat("{{%s%s%s}}", name, *variant ? "." : "", variant));
    list_take(pairs, yaml_scalar_value(value));
}

static bool read_constants(struct reader *reader, const cJSON *constants)
{
    enum { MOST_SPELLINGS = 1000, LONGEST_VALUE = 1000 };
    SCOPED(list_free) struct list pairs = {0};
    EACH_ITEM (item, constants) {
        bool has_variants = cJSON_IsObject(item);
        add_constant(&pairs, item->string, "", has_variants ? yaml_member(item, "value") : item);
        add_constant(&pairs, item->string, "value", item);
        for (const cJSON *form = has_variants ? item->child : NULL; form; form = form->next)
            add_constant(&pairs, item->string, form->string, form);
    }
    if (pairs.count > 2 * MOST_SPELLINGS)
        return fail(reader->err, 0, "more than %d constants and variants", MOST_SPELLINGS);
    for (size_t i = 0; i < pairs.count; i += 2) {
        if (strlen(pairs.items[i + 1]) > LONGEST_VALUE || strstr(pairs.items[i + 1], "{{"))
            return fail(reader->err, 0, "the constant %s must be at most %d bytes, without {{",
                        pairs.items[i], LONGEST_VALUE);
    }
    reader->problem->substitutions = arena_list(reader->arena, pairs.items);
    return true;
}

static bool read_manifest(struct kattis *kattis, const char *path, const cJSON *yaml)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    const cJSON *limits = NULL, *constants = NULL, *grading = NULL;
    size_t objective = 0;
    if (!read_version(kattis, yaml) || !read_kind(kattis, yaml, "type") ||
        !read_kind(kattis, yaml, "validation") || !yaml_map(reader, yaml, "limits", &limits) ||
        !read_limits(kattis, limits) ||
        !yaml_words(reader, yaml, "validator_flags", &kattis->validator_flags) ||
        !yaml_words(reader, yaml, "languages", &problem->languages) ||
        !yaml_map(reader, yaml, "grading", &grading) ||
        !yaml_map(reader, yaml, "scoring", &grading) ||
        !yaml_choice(reader, grading, "objective", LIST("max", "min"), &objective) ||
        !yaml_map(reader, yaml, "constants", &constants) || !read_constants(reader, constants))
        return false;
    if (list_has_in_any_case(problem->languages, "all"))
        problem->languages = NULL;
    problem->lower_is_better = objective == 1;
    const cJSON *name = yaml_member(yaml, "name");
    if (cJSON_IsObject(name))
        name = yaml_member(name, "en") ? yaml_member(name, "en") : name->child;
    problem->title = arena_text(reader->arena, cJSON_GetStringValue(name));
    yaml_warn_of_keys(reader, path, yaml, manifest_keys, LIST(KATTIS_VITAL_KEYS));
    yaml_warn_of_keys(reader, path, limits, limit_keys,
                      LIST("time_limit", "memory", "memory_limit", "output"));
    return true;
}

/* The legacy format once took an unmarked .py for Python 2, and now takes it for Python 3. */
static const char *python_version_of_file(const struct kattis *kattis, const char *path)
{
    const char *ending = path_extension(path);
    if (!list_has(LIST(".py", ".py2", ".py3"), ending))
        return NULL;
    SCOPED(buffer_free) struct buffer start = {0};
    if (text_is(ending, ".py"))
        read_start_of(path, 128, &start);
    const char *text = buffer_text(&start);
    SCOPED(drop_text)
    char *line = xstrndup(text, text_starts(text, "#!") ? strcspn(text, "\n") : 0);
    if (strstr(line, "python2") || text_is(ending, ".py2"))
        return "python2";
    bool is_marked = strstr(line, "python3") || strstr(line, "pypy3");
    return kattis->version == KATTIS_LEGACY && !is_marked && python2_is_evident(path) ? "python2"
                                                                                      : "python3";
}

const char *kattis_python_version(const struct kattis *kattis, const char *path)
{
    struct reader *reader = kattis->reader;
    struct listing folder;
    if (!path_is_folder(path))
        return python_version_of_file(kattis, path);
    if (!reader_list(reader, path, &folder))
        return NULL;
    const char *version = NULL;
    for (size_t i = 0; i < folder.count; i++) {
        const char *name = folder.entries[i].name, *file = NULL;
        if (list_has(LIST("build", "run"), name) ||
            list_has(LIST(".c", ".cc", ".cpp", ".java", ".kt", ".rs"), path_extension(name)) ||
            !reader_entry_path(reader, &folder, &folder.entries[i], &file))
            return NULL;
        const char *own = python_version_of_file(kattis, file);
        if (own && (!version || text_is(own, "python2")))
            version = own;
    }
    return version;
}

static struct source tool_source(const struct kattis *kattis, const char *path)
{
    struct source source = reader_source(kattis->reader, path, true);
    const char *python = kattis_python_version(kattis, path);
    if (python && text_is(python, "python2"))
        source.language = python;
    return source;
}

/* The paths of the programs in the folder `name`. A binary counts only where there is no source. */
static bool list_programs(struct reader *reader, const char *name, struct list *paths)
{
    struct listing folder;
    size_t before = paths->count;
    if (!reader_list_inner(reader, reader->top.path, name, &folder))
        return false;
    for (enum program_form form = FORM_SOURCE; form <= FORM_BINARY && paths->count == before;
         form++) {
        EACH_ENTRY (entry, &folder) {
            const char *path = NULL;
            bool is_script = list_has(LIST("build", "run"), entry->name);
            if (*entry->name == '-' ||
                (is_script ? FORM_SOURCE : reader_program_form(reader, &folder, entry)) != form)
                continue;
            if (!reader_entry_path(reader, &folder, entry, &path))
                return false;
            list_add(paths, path);
        }
    }
    return true;
}

/* Beside a program, a file in no known language is a stray, such as a template. */
static void drop_strays(struct list *paths)
{
    struct list programs = {0};
    EACH (path, paths->items) {
        SCOPED(buffer_free) struct buffer start = {0};
        read_start_of(*path, 2, &start);
        if (path_is_folder(*path) || language_is_code(*path) || text_ends(*path, ".sh") ||
            !*path_extension(*path) || text_is(buffer_text(&start), "#!"))
            list_add(&programs, *path);
    }
    if (programs.count) {
        list_free(paths);
        *paths = programs;
    }
}

/* Sets *path to the one program in the folder `name`, or leaves it if there is none. */
static bool find_only_program(struct reader *reader, const char *name, bool folder_may_be_it,
                              const char **path)
{
    SCOPED(list_free) struct list paths = {0};
    if (!list_programs(reader, name, &paths))
        return false;
    drop_strays(&paths);
    const char *folder = reader_join(reader, reader->top.path, name);
    bool has_scripts = false;
    EACH (program, paths.items)
        has_scripts |=
            list_has(LIST("build", "run"), path_name(*program)) && path_is_file(*program);
    if (paths.count == 1 && !has_scripts && (!folder_may_be_it || path_is_folder(paths.items[0])))
        *path = arena_text(reader->arena, paths.items[0]);
    else if (paths.count && (folder_may_be_it || has_scripts))
        *path = folder;
    else if (paths.count)
        return fail(reader->err, 0,
                    "%s holds %zu programs, and only one is supported; remove the others, or put "
                    "the files of one program into a folder",
                    folder, paths.count);
    return true;
}

static bool read_output_validator(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    const char *path = NULL;
    bool wanted = kattis->validator_wanted || kattis->validator_scores || kattis->interactive ||
                  problem->most_passes > 1;
    bool legacy = kattis->version == KATTIS_LEGACY;
    if (!find_only_program(reader, "output_validator", true, &path) ||
        (!path && !find_only_program(reader, "output_validators", legacy && !wanted, &path)))
        return false;
    if (!path && wanted)
        return fail(reader->err, 0,
                    "%s declares its own output validator, but %s/ is missing or empty; add it",
                    problem->folder, legacy ? "output_validators" : "output_validator");
    problem->kind = kattis->interactive ? KIND_INTERACTIVE : KIND_BATCH;
    if (path && legacy && !wanted)
        reader_doubt(reader, reader->states_comparison ? DOUBT_NONE : DOUBT_CHECKER, path,
                     "it is not used, since problem.yaml lacks validation: custom; add that, or "
                     "else validation: default");
    else if (path)
        *(kattis->interactive ? &problem->interactor : &problem->checker) =
            (struct tool){.source = tool_source(kattis, path), .protocol = PROTOCOL_KATTIS};
    reader->states_comparison |= path != NULL;
    return true;
}

static bool read_tools(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    SCOPED(list_free) struct list validators = {0};
    const char *grader = NULL;
    if (!read_output_validator(kattis) || !list_programs(reader, "input_validators", &validators) ||
        !list_programs(reader, "input_format_validators", &validators) ||
        !find_only_program(reader, "graders", false, &grader) || !kattis_read_drivers(reader))
        return false;
    EACH (path, validators.items) {
        struct source source = tool_source(kattis, arena_text(reader->arena, *path));
        reader_add_validator(reader, (struct tool){.source = source, .protocol = PROTOCOL_KATTIS});
    }
    if (grader)
        problem->grader = tool_source(kattis, grader);
    return true;
}

bool kattis_matches(struct reader *reader)
{
    static const char *const signs[] = {
        "submissions",      "problem_statement",       "statement",        "output_validators",
        "input_validators", "input_format_validators", "output_validator", NULL};
    if (listing_find(&reader->top, "problem.yaml") ||
        listing_find(&reader->top, "domjudge-problem.ini"))
        return true;
    /* Some published packages have no manifest. */
    SCOPED(drop_text) char *secret = path_join(reader->top.path, "data/secret");
    SCOPED(drop_text) char *time_limit = path_join(reader->top.path, ".timelimit");
    SCOPED(drop_text) char *samples = path_join(reader->top.path, "data/sample");
    if (!path_is_folder(secret))
        return path_is_folder(samples) && listing_find(&reader->top, "output_validators");
    EACH (sign, signs) {
        if (listing_find(&reader->top, *sign))
            return true;
    }
    return path_is_file(time_limit);
}

bool kattis_read(struct reader *reader)
{
    struct problem *problem = reader->problem;
    struct kattis kattis = {.reader = reader};
    const char *path = NULL;
    SCOPED(drop_json) cJSON *yaml = NULL;
    problem->limits.time_us = 0;
    problem->answers_may_be_notes = true;
    if (!yaml_manifest(reader, "problem.yaml", &path, &yaml))
        return false;
    if (!read_manifest(&kattis, path, yaml))
        return fail_in(reader->err, "%s", path);
    if (!domjudge_read_settings(&kattis))
        return false;
    reader->portable_names = !kattis.is_domjudge;
    bool without_answers = kattis.interactive || problem->most_passes > 1;
    if (!read_tools(&kattis) || !plan_read(reader, without_answers, &kattis.plan) ||
        !kattis_detect_grading(&kattis) || !kattis_read_submissions(&kattis) ||
        !kattis_read_data(&kattis))
        return false;
    kattis_read_grades(reader);
    bool can_infer = false;
    for (size_t i = 0; i < problem->jury.solution_count; i++)
        can_infer |= problem->jury.solutions[i].timing_role == TIMING_FAST_ENOUGH;
    if (!problem->limits.time_us && !can_infer) {
        reader_set_limits(reader, DEFAULT_SECONDS, 0, 0);
        reader_warn(reader, problem->folder,
                    "it has no time limit and no accepted solution to infer one from, so the "
                    "limit is %d s unless --time-limit sets one",
                    DEFAULT_SECONDS);
    }
    return true;
}
