/* Polygon packages: problem.xml and the programs that it names. Binaries in them are ignored. */
#include "package/polygon/polygon.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/recipes.h"
#include "package/solutions.h"

#include <strings.h>

/* Types read like cpp.g++11, cpp.msys2-mingw64-9-g++17 or cpp.ms2017; cpp.g++ states nothing. */
static const char *cpp_standard_of(const char *type)
{
    static const char *const marks[][2] = {
        {"++0x", "cpp11"}, {"++11", "cpp11"}, {"++14", "cpp14"},   {"++17", "cpp17"},
        {"++20", "cpp20"}, {"++23", "cpp23"}, {"ms2017", "cpp17"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strstr(type, marks[i][0]))
            return marks[i][1];
    }
    return "cpp";
}

const char *polygon_language(struct reader *reader, const char *type)
{
    if (type && text_starts(type, "cpp"))
        return cpp_standard_of(type);
    /* The first prefix that fits decides. */
    static const char *const prefixes[][2] = {
        {"c.", "c"},
        {"python.3", "python3"},
        {"python.pypy3", "pypy3"},
        {"python.2", "python2"},
        {"python.pypy2", "python2"},
        {"javascript", "javascript"},
        {"js", "javascript"},
        {"java", "java"},
        {"kotlin", "kotlin"},
        {"rust", "rust"},
        {"go", "go"},
        {"pas", "delphi"}, /* Polygon runs Free Pascal in that mode too */
        {"delphi", "delphi"},
        {"csharp", "csharp"},
        {"haskell", "haskell"},
        {"ruby", "ruby"},
        {"ocaml", "ocaml"},
        {"php", "php"},
    };
    for (size_t i = 0; type && i < COUNT_OF(prefixes); i++) {
        if (text_starts(type, prefixes[i][0]))
            return prefixes[i][1];
    }
    return type && *type ? arena_text(reader->arena, type) : NULL;
}

static bool read_source(struct reader *reader, const struct xml *program, bool is_tool,
                        struct source *source)
{
    const struct xml *element = xml_child(program, "source");
    const char *relative = xml_attribute(element, "path"), *path = NULL, *files = NULL;
    if (!relative)
        return fail(reader->err, 0, "a <%s> has no <source path=...>; binaries are not run",
                    program->name);
    if (!reader_declared(reader, relative, &path) ||
        !reader_find(reader, reader->problem->folder, "files", &files))
        return fail_in(reader->err, "the %s", program->name);
    *source = reader_source(reader, path, is_tool);
    source->language = polygon_language(reader, xml_attribute(element, "type"));
    if (is_tool && files)
        source->header_folders = arena_list(reader->arena, LIST(files));
    return true;
}

static bool read_generators(struct reader *reader, const struct xml *files)
{
    EACH_CHILD (executable, xml_child(files, "executables"), "executable") {
        struct source source;
        /* One that is missing matters only if a missing test needs it, and is named then. */
        if (!read_source(reader, executable, true, &source))
            continue;
        polygon_add_resources(reader, xml_child(files, "resources"), "generator", &source);
        SCOPED(drop_text) char *stem = path_stem(source.path);
        recipes_add_generator(reader, stem, source);
    }
    return true;
}

static bool read_tools(struct reader *reader, const struct xml *assets, const struct xml *resources)
{
    struct problem *problem = reader->problem;
    const struct xml *checker = xml_child(assets, "checker");
    const struct xml *interactor = xml_child(assets, "interactor");
    const char *type = xml_attribute(checker, "type");
    if (type && strcasecmp(type, "testlib") != 0)
        return fail(reader->err, 0, "checkers of type %s are not supported, only testlib", type);
    if ((checker && !read_source(reader, checker, true, &problem->checker.source)) ||
        (interactor && !read_source(reader, interactor, true, &problem->interactor.source)) ||
        !polygon_read_own_tests(reader, checker))
        return false;
    if (checker)
        polygon_add_resources(reader, resources, "checker", &problem->checker.source);
    if (interactor)
        polygon_add_resources(reader, resources, "interactor", &problem->interactor.source);
    problem->kind = interactor ? KIND_INTERACTIVE : KIND_BATCH;
    const struct xml *validators = xml_child(assets, "validators");
    EACH_CHILD (element, validators ? validators : assets, "validator") {
        struct tool validator = {.protocol = PROTOCOL_TESTLIB};
        if (!read_source(reader, element, true, &validator.source) ||
            !polygon_read_own_tests(reader, element))
            return false;
        polygon_add_resources(reader, resources, "validator", &validator.source);
        reader_add_validator(reader, validator);
    }
    return true;
}

static const struct tag {
    const char *name;
    unsigned required, tolerated;
    enum timing_role timing_role;
} tags[] = {
    {"main", 0, 0, TIMING_FAST_ENOUGH},
    {"accepted", 0, 0, TIMING_FAST_ENOUGH},
    {"wrong-answer", SET_WA, 0, TIMING_NONE},
    {"presentation-error", SET_WA, 0, TIMING_NONE},
    {"time-limit-exceeded", SET_TLE, 0, TIMING_TOO_SLOW},
    {"memory-limit-exceeded", SET_MLE, 0, TIMING_NONE},
    {"time-limit-exceeded-or-accepted", 0, SET_TLE, TIMING_NONE},
    {"time-limit-exceeded-or-memory-limit-exceeded", SET_TLE | SET_MLE, 0, TIMING_NONE},
    {"rejected", SET_FAILURE, 0, TIMING_NONE},
};

static void expect_as_tagged(struct reader *reader, struct solution *solution, const char *name)
{
    const struct tag *tag = ROW_NAMED(tags, name);
    if (!tag)
        return;
    solution->timing_role = tag->timing_role;
    solution_expect(reader, solution,
                    (struct expectation){
                        .origin = arena_format(reader->arena, "the tag %s", name),
                        .required = tag->required,
                        .permitted = SET_AC | tag->required | tag->tolerated,
                        .permitted_is_advice = tag->required != 0,
                    });
}

static bool read_solutions(struct reader *reader, const struct xml *assets)
{
    struct problem *problem = reader->problem;
    size_t main_count = 0; /* of the solutions up to the main one */
    EACH_CHILD (element, xml_child(assets, "solutions"), "solution") {
        const char *tag = xml_attribute(element, "tag");
        struct source source;
        if (!read_source(reader, element, false, &source)) {
            /* Packages are often passed on without their solutions. */
            reader_warn(reader, reader_join(reader, problem->folder, "problem.xml"), "%s",
                        reader->err->text);
            continue;
        }
        source.name = path_name(source.path);
        expect_as_tagged(reader, solutions_add(reader, source), tag ? tag : "");
        if (tag && strcasecmp(tag, "main") == 0)
            main_count = problem->jury.solution_count;
    }
    if (main_count)
        problem->jury.main_solution = &problem->jury.solutions[main_count - 1];
    else
        solutions_choose_main(reader);
    return true;
}

static bool read_judging(struct reader *reader, const struct xml *judging)
{
    struct problem *problem = reader->problem;
    const char *runs = xml_attribute(judging, "run-count");
    int64_t passes = 1;
    if (runs && !(text_to_integer(runs, &passes) && passes >= 1 && passes <= MOST_PASSES))
        return fail(reader->err, 0, "run-count must be a number from 1 to %d", MOST_PASSES);
    problem->most_passes = (int)passes;
    if (passes > 1 && !problem->interactor.source.path)
        return fail(reader->err, 0, "a run-count above 1 is supported only with an interactor");
    if (!reader_stream_name(reader, xml_attribute(judging, "input-file"), &problem->input_file) ||
        !reader_stream_name(reader, xml_attribute(judging, "output-file"), &problem->output_file))
        return false;
    const char *percent = xml_attribute(judging, "treat-points-from-checker-as-percent");
    if (percent && strcasecmp(percent, "true") == 0)
        problem->checker_scale = SCALE_PERCENT;
    const struct xml *chosen = NULL;
    size_t count = 0;
    EACH_CHILD (testset, judging, "testset") {
        const char *name = xml_attribute(testset, "name");
        if (name && text_is(name, "tests"))
            return polygon_read_tests(reader, testset);
        chosen = testset;
        count++;
    }
    if (count != 1)
        return fail(reader->err, 0, "<judging> has no <testset name=\"tests\">; name one so");
    return polygon_read_tests(reader, chosen);
}

bool polygon_read(struct reader *reader)
{
    struct problem *problem = reader->problem;
    const char *path = NULL;
    const struct xml *root = NULL;
    if (!reader_manifest(reader, "problem.xml", &path) ||
        !xml_load(path, &reader->temporary, &root, reader->err))
        return false;
    if (!xml_child(root, "judging"))
        return fail(reader->err, 0,
                    "%s has no <judging>, so it is not Polygon's; see the formats "
                    "in docs/formats.md",
                    path);
    EACH_CHILD (name, xml_child(root, "names"), "name") {
        const char *language = xml_attribute(name, "language");
        if (!problem->title || (language && text_is(language, "english")))
            problem->title = arena_text(reader->arena, xml_attribute(name, "value"));
    }
    problem->tests_are_listed = problem->crlf_is_usual = true;
    problem->jury.timing.resolution_us = 250 * MS_US;
    const struct xml *assets = xml_child(root, "assets");
    const struct xml *resources = xml_child(xml_child(root, "files"), "resources");
    return (polygon_read_drivers(reader, resources) &&
            read_generators(reader, xml_child(root, "files")) &&
            read_tools(reader, assets, resources) && read_solutions(reader, assets) &&
            read_judging(reader, xml_child(root, "judging"))) ||
           fail_in(reader->err, "%s", path);
}
