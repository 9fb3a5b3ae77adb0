/* From an operand to a problem: finding the package, telling its format and calling its reader. */
#include "package/package.h"

#include "base/clock.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "package/archive.h"
#include "package/formats.h"
#include "package/pairs.h"
#include "package/unit_tests.h"

/* The first that matches reads the package; a folder that none matches is plain. */
static const struct format {
    const char *name;
    const char *manifest; /* the file that marks it, or NULL if `matches` must tell */
    bool (*matches)(struct reader *reader);
    bool (*read)(struct reader *reader);
    /* For a manifest that holds several problems: adds their names. */
    bool (*parts)(struct reader *reader, struct list *names);
    bool yields; /* to Kattis's data/secret, beside which its files are taken for leftovers */
} formats[] = {
    {"tps", .matches = tps_matches, .read = tps_read},
    {"native", .manifest = "problem.json", .read = native_read},
    {"polygon", .manifest = "problem.xml", .read = polygon_read},
    {"atcoder", .matches = atcoder_matches, .read = atcoder_read, .yields = true},
    {"foreign", .matches = foreign_matches, .read = foreign_refuse, .yields = true},
    {"cms", .matches = cms_matches, .read = cms_read, .yields = true},
    {"dmoj", .manifest = "init.yml", .read = dmoj_read, .yields = true},
    {"sinol", .matches = sinol_matches, .read = sinol_read, .yields = true},
    {"hydro", .matches = hydro_matches, .read = hydro_read, .yields = true},
    {"lemonlime", .matches = lemon_matches, .read = lemon_read, .parts = lemon_parts,
     .yields = true},
    {"foreign", .matches = unknown_config_matches, .read = unknown_config_refuse, .yields = true},
    {"kattis", .matches = kattis_matches, .read = kattis_read},
    {"classroom", .matches = classroom_matches, .read = classroom_read},
    {"vpl", .manifest = "vpl_evaluate.cases", .read = vpl_read},
    {"gradescope", .matches = autograder_matches, .read = autograder_read},
};

static const struct format *find_format(struct reader *reader)
{
    SCOPED(drop_text) char *secret = path_join(reader->top.path, "data/secret");
    bool has_secret = path_is_folder(secret);
    EACH_IN (format, formats, COUNT_OF(formats)) {
        if (format->yields && has_secret)
            continue;
        if (format->manifest ? listing_find(&reader->top, format->manifest) != NULL
                             : format->matches(reader))
            return format;
    }
    return NULL;
}

bool package_list_bundled(struct list *ids, struct error *err)
{
    if (!place_bundled())
        return fail(err, 0, "the bundled problems are not beside this program; name a folder");
    SCOPED(drop_text) char *folder = path_join(place_bundled(), "problems");
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *manifest = xformat("%s/%s/problem.json", folder, *name);
        if (path_is_file(manifest))
            list_add(ids, *name);
    }
    return true;
}

static char *find_bundled(const char *id)
{
    if (!place_bundled() || !*id || *id == '.' || strchr(id, '/'))
        return NULL;
    SCOPED(drop_text) char *path = xformat("%s/problems/%s", place_bundled(), id);
    return path_is_folder(path) ? path_real(path) : NULL;
}

/* A program or a folder of attempts may well be named after the problem that it is for. */
bool package_is_bundled(const char *operand)
{
    SCOPED(drop_text) char *bundled = find_bundled(operand);
    return bundled && !package_is_problem(operand);
}

/* A reader that only looks at a folder. */
struct glance {
    struct problem problem;
    struct reader reader;
    struct error ignored;
};

static void drop_glance(struct glance *glance)
{
    drop_reader(&glance->reader);
    problem_free(&glance->problem);
}

static bool glance_at(const char *folder, struct glance *glance)
{
    SCOPED(drop_text) char *real = path_real(folder);
    struct problem *problem = &glance->problem;
    glance->reader =
        (struct reader){.problem = problem, .arena = &problem->arena, .err = &glance->ignored};
    problem->folder = problem->allowed_root = arena_text(&problem->arena, real);
    return real && reader_list(&glance->reader, problem->folder, &glance->reader.top);
}

void package_list_parts(const char *folder, struct list *names)
{
    SCOPED(drop_glance) struct glance glance = {0};
    const struct format *format = glance_at(folder, &glance) ? find_format(&glance.reader) : NULL;
    if (format && format->parts && !format->parts(&glance.reader, names))
        list_free(names);
}

/* The contest of which CONTEST/NAME, or its tests' folder CONTEST/data/NAME, names a problem. */
static char *find_contest(const char *operand, char **part)
{
    SCOPED(drop_text) char *real = path_real(operand);
    const char *path = real ? real : operand;
    SCOPED(drop_text) char *parent = path_parent(path);
    SCOPED(drop_text)
    char *contest = text_is(path_name(parent), "data") ? path_parent(parent) : xstrdup(parent);
    SCOPED(drop_text) char *data = path_join(contest, "data");
    SCOPED(list_free) struct list names = {0};
    if (path_is_folder(data))
        package_list_parts(contest, &names);
    if (!list_has(names.items, path_name(path)))
        return NULL;
    *part = xstrdup(path_name(path));
    return path_real(contest);
}

static bool locate(const char *operand, char **path, struct error *err)
{
    *path = package_is_bundled(operand) ? find_bundled(operand) : path_real(operand);
    int cause = errno;
    if (*path)
        return true;
    if (cause != ENOENT)
        return fail(err, cause, "cannot read the problem %s", operand);
    SCOPED(list_free) struct list ids = {0};
    package_list_bundled(&ids, err);
    SCOPED(drop_text) char *known = list_join(ids.items, ", ");
    return fail(err, 0, "%s: no such problem; name a folder or an archive%s%s", operand,
                ids.count ? ", or one of " : "", known);
}

static bool has_tests_in_sight(struct reader *reader)
{
    return pairs_in_sight(reader, &reader->top) || unit_tests_in_sight(reader);
}

/* Steps into the folder that wraps an archive's package, if there is one. */
static bool unwrap(struct reader *reader)
{
    for (;;) {
        const struct listing *top = &reader->top;
        const struct entry *inner = NULL;
        size_t folders = 0;
        for (size_t i = 0; i < top->count; i++) {
            if (top->entries[i].is_folder && !top->entries[i].is_link && !folders++)
                inner = &top->entries[i];
        }
        if (folders != 1 || find_format(reader) || (top->count > 1 && has_tests_in_sight(reader)))
            return true;
        reader->problem->folder = reader_join(reader, top->path, inner->name);
        if (!reader_list(reader, reader->problem->folder, &reader->top))
            return false;
    }
}

struct limits package_default_limits(void)
{
    return (struct limits){DEFAULT_SECONDS * SECOND_US, 256 * MIB, 64 * MIB};
}

static void note_commands(struct problem *problem)
{
    SCOPED(list_free) struct list commands = {0};
    size_t units = 0; /* which have a build of their own */
    for (size_t i = 0; i < problem->test_count; i++) {
        units += problem->tests[i].unit != NULL;
        if (problem->tests[i].command)
            list_add(&commands, problem->tests[i].command);
    }
    problem->drivers.commands = arena_list(&problem->arena, commands.items);
    problem->drivers.only_commands =
        commands.count && commands.count + units == problem->test_count;
}

static bool add_unjudged(struct reader *reader)
{
    struct problem *problem = reader->problem;
    for (size_t i = 0; i < problem->unanswered_count; i++) {
        struct test *test = ARENA_PUSH(reader->arena, problem->tests, problem->test_count);
        *test = problem->unanswered[i];
        test->unjudged = true;
        if (!reader_empty_file(reader, &test->answer))
            return false;
    }
    return true;
}

static bool read_package(struct reader *reader)
{
    struct problem *problem = reader->problem;
    if (!reader_list(reader, problem->folder, &reader->top) ||
        (reader->unpacked && !unwrap(reader)))
        return false;
    problem->limits = package_default_limits();
    problem->jury.timing = (struct timing_rule){2, 1.5, 100 * MS_US};
    problem->most_passes = 1;
    const struct format *format = find_format(reader);
    problem->format = format ? format->name : "plain";
    bool (*read)(struct reader *) = format ? format->read : plain_read;
    if (!format && unit_tests_are_all(reader))
        read = unit_tests_read_folder;
    if (!read(reader) || !add_unjudged(reader))
        return false;
    for (size_t i = 0; i < problem->jury.solution_count; i++)
        problem->jury.solutions[i].source.unit_tests = problem_unit_tests_alone(problem);
    if (problem->objective && !problem_take_objective(problem, problem->objective, reader->err))
        return fail_in(reader->err, "%s", problem->folder);
    if (!problem->title || !*problem->title)
        problem->title = problem->id;
    reader_unused_tools(reader, &reader->top);
    reader_mark_repeats(reader);
    note_commands(problem);
    return true;
}

static bool read_archive(struct reader *reader, const char *path)
{
    struct problem *problem = reader->problem;
    SCOPED(drop_text) char *folder = NULL;
    SCOPED(drop_text) char *stem = archive_stem(path);
    if (!archive_extract(path, &reader->unpacking, &folder, reader->err))
        return false;
    problem->id = arena_text(reader->arena, stem);
    problem->folder = problem->allowed_root = arena_text(reader->arena, folder);
    reader->unpacked = true;
    if (reader->unpacking.garbled_names)
        reader_warn(reader, arena_text(reader->arena, path), GARBLED_NAMES_ADVICE);
    if (read_package(reader))
        return true;
    /* The user knows the archive, and not where it was unpacked. */
    SCOPED(drop_text) char *reason = text_replace(reader->err->text, folder, path);
    return fail(reader->err, 0, "%s", reason);
}

bool package_load(const char *operand, struct problem *problem, struct error *err)
{
    return package_load_with(operand, (struct load_options){0}, problem, err);
}

bool package_load_with(const char *operand, struct load_options options, struct problem *problem,
                       struct error *err)
{
    SCOPED(drop_reader)
    struct reader reader = {.problem = problem,
                            .arena = &problem->arena,
                            .err = err,
                            .options = options,
                            .unpacking = {.encoding = options.encoding}};
    SCOPED(drop_text) char *path = NULL;
    if (archive_is_one(operand))
        return read_archive(&reader, operand);
    SCOPED(drop_text) char *part = NULL;
    if (!(path = find_contest(operand, &part)) && !locate(operand, &path, err))
        return false;
    reader.part = part;
    if (!path_is_folder(path) && foreign_refuses_file(&reader, path))
        return false;
    if (!path_is_folder(path))
        return fail(err, 0, "%s is not a problem; name a folder, a .zip, a .kpp or a .tar.gz",
                    operand);
    problem->id = arena_text(reader.arena, path_name(path));
    problem->folder = arena_text(reader.arena, path);
    problem->allowed_root = allowed_root_of(reader.arena, path);
    problem->work_tree = work_tree_of(reader.arena, path);
    return read_package(&reader);
}

static bool looks_like_problem(const char *path, bool tests_suffice)
{
    if (archive_is_one(path))
        return true;
    SCOPED(drop_text) char *part = NULL;
    SCOPED(drop_text) char *contest = path_is_folder(path) ? NULL : find_contest(path, &part);
    SCOPED(drop_glance) struct glance glance = {0};
    struct reader *reader = &glance.reader;
    return contest || (glance_at(path, &glance) &&
                       (find_format(reader) || (tests_suffice && has_tests_in_sight(reader))));
}

bool package_is_problem(const char *path)
{
    return looks_like_problem(path, true);
}

bool package_has_manifest(const char *path)
{
    return looks_like_problem(path, false);
}
