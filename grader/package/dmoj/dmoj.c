/* Reading a DMOJ problem: init.yml, its cases and batches, and the archive that holds its tests. */
#include "package/dmoj/dmoj.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/wrapped.h"

#include <math.h>

enum { USUAL_OUTPUT_MIB = 24 };

const cJSON *dmoj_owner(const struct dmoj_node *node, const char *key)
{
    for (const struct dmoj_node *at = node; at; at = at->outer) {
        if (yaml_member(at->map, key))
            return at->map;
    }
    return node->map;
}

static const cJSON *inherited(const struct dmoj_node *node, const char *key)
{
    return yaml_member(dmoj_owner(node, key), key);
}

bool dmoj_file(struct dmoj *dmoj, const char *name, const char **path)
{
    struct reader *reader = dmoj->reader;
    if (!reader_find(reader, reader->top.path, name, path))
        return false;
    if (!*path && dmoj->archive) {
        SCOPED(drop_text) char *joined = path_join(dmoj->archive, name);
        SCOPED(drop_text) char *real = path_real(joined);
        if (real && path_within(real, dmoj->archive))
            *path = arena_text(reader->arena, real);
    }
    return (*path && path_is_file(*path)) ||
           fail(reader->err, 0, "%s is neither in the folder nor in the archive; add it", name);
}

/* DMOJ ends the last line of an input, and solutions may count on that. */
static bool end_last_line(struct reader *reader, const char **path)
{
    SCOPED(drop_fd) int fd = -1;
    char last = '\n';
    if (!file_open(*path, &fd, reader->err))
        return false;
    if (fd_size(fd) && pread(fd, &last, 1, fd_size(fd) - 1) != 1)
        return fail(reader->err, errno, "cannot read %s", *path);
    return last == '\n' || last == '\r' || !last || wrapped_copy(reader, NULL, "\n", path);
}

static bool read_files(struct dmoj *dmoj, const struct dmoj_node *node, struct test *test)
{
    struct reader *reader = dmoj->reader;
    const char *input = NULL, *answer = NULL;
    if (!yaml_text(reader, dmoj_owner(node, "in"), "in", &input) ||
        !yaml_text(reader, dmoj_owner(node, "out"), "out", &answer) ||
        (input && !dmoj_file(dmoj, input, &test->input)) ||
        (input && !test->binary && !end_last_line(reader, &test->input)) ||
        (answer && !dmoj_file(dmoj, answer, &test->answer)))
        return false;
    bool has_generator = inherited(node, "generator");
    if (has_generator && !input)
        return dmoj_read_recipe(dmoj, node, test);
    if (has_generator && (inherited(node, "generator_args") || inherited(node, "generator_in")))
        return fail(reader->err, 0, "it has both `in` and a generator's input; remove one");
    if (has_generator && !answer && !reader->problem->checker.source.path &&
        reader->problem->kind != KIND_INTERACTIVE)
        return fail(reader->err, 0, "it has `in`, so its generator makes no answer; add `out`");
    return (input || reader_empty_file(reader, &test->input)) &&
           (answer || reader_empty_file(reader, &test->answer));
}

static bool read_points(struct dmoj *dmoj, const struct dmoj_node *node, double *points)
{
    *points = 1;
    return yaml_number(dmoj->reader, dmoj_owner(node, "points"), "points", 0, MOST_POINTS, points);
}

/* Adds a case to the last subtask. */
static bool add_case(struct dmoj *dmoj, const struct dmoj_node *node, double points)
{
    struct reader *reader = dmoj->reader;
    struct test test = {.name = arena_format(reader->arena, "%zu", dmoj->all.test_count + 1),
                        .points = points,
                        .binary = yaml_is_true(inherited(node, "binary_data"))};
    double output_bytes = 0;
    if (!cJSON_IsObject(node->map) || yaml_member(node->map, "batched"))
        return fail(reader->err, 0, "case %s must be a map, and batches do not nest", test.name);
    if (!dmoj_read_checker(dmoj, node) || !read_files(dmoj, node, &test) ||
        !yaml_number(reader, dmoj_owner(node, "output_limit_length"), "output_limit_length", 1,
                     MOST_MIB * MIB, &output_bytes))
        return fail_in(reader->err, "case %s", test.name);
    test.limits.output_bytes = llround(output_bytes);
    test.comparison = dmoj->comparison;
    if (test.binary && test.comparison.mode == COMPARE_TEXT)
        test.comparison.mode = COMPARE_BYTES;
    struct subtask *subtask = &dmoj->all.items[dmoj->all.count - 1];
    subtask->points = subtask->name ? fmax(subtask->points, points) : subtask->points + points;
    return subtasks_append(reader, &dmoj->all, test);
}

/* Where the list of cases has got to. */
struct progress {
    struct indexes batches; /* the subtask of each */
    size_t barrier;         /* the last subtask of no points, plus 1; failing it ends the judging */
    bool in_loose_cases;    /* the last subtask takes further cases that are in no batch */
};

static bool open_subtask(struct dmoj *dmoj, struct progress *progress, const char *batch,
                         double points)
{
    struct subtask subtask = {
        .name = batch, .score_rule = batch ? SCORE_MIN : SCORE_SUM, .tests_have_points = true};
    if (progress->barrier)
        indexes_add(dmoj->reader, &subtask.gates, progress->barrier - 1);
    if (points == 0)
        progress->barrier = dmoj->all.count + 1;
    progress->in_loose_cases = !batch && points > 0;
    return subtasks_add(dmoj->reader, &dmoj->all, subtask);
}

static bool add_batch(struct dmoj *dmoj, struct progress *progress, const struct dmoj_node *node,
                      double points, bool is_pretest)
{
    struct reader *reader = dmoj->reader;
    const cJSON *cases = yaml_member(node->map, "batched");
    const char *name = arena_format(reader->arena, "batch-%zu", progress->batches.count + 1);
    const char *const *dependencies = NULL;
    if (!cJSON_IsArray(cases))
        return fail(reader->err, 0, "%s: batched must be a list of cases", name);
    if (!open_subtask(dmoj, progress, name, points) ||
        !yaml_words(reader, node->map, "dependencies", &dependencies))
        return false;
    EACH (word, dependencies) {
        int64_t number = 0;
        if (!text_to_integer(*word, &number) || number < 1 ||
            (size_t)number > progress->batches.count)
            return fail(reader->err, 0, "%s: dependencies must be earlier batches, from 1", name);
        indexes_add(reader, &dmoj->all.items[dmoj->all.count - 1].gates,
                    progress->batches.items[number - 1]);
    }
    indexes_add(reader, &progress->batches, dmoj->all.count - 1);
    EACH_ITEM (item, cases) {
        struct dmoj_node inner = {item, node};
        if ((!is_pretest && !read_points(dmoj, &inner, &points)) || !add_case(dmoj, &inner, points))
            return false;
    }
    return true;
}

static bool add_cases(struct dmoj *dmoj, struct progress *progress, const cJSON *list,
                      bool are_pretests)
{
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        struct dmoj_node node = {item, &dmoj->root};
        double points = 0;
        if (!are_pretests && !read_points(dmoj, &node, &points))
            return false;
        if (yaml_member(item, "batched")) {
            if (!add_batch(dmoj, progress, &node, points, are_pretests))
                return false;
            continue;
        }
        bool joins_last = progress->in_loose_cases && points > 0;
        if (!(joins_last || open_subtask(dmoj, progress, NULL, points)) ||
            !add_case(dmoj, &node, points))
            return false;
    }
    return true;
}

/* DMOJ runs the value of a key that ends in "+" as Python. */
static const char *find_python_key(const cJSON *node)
{
    EACH_ITEM (item, node) {
        const char *key =
            item->string && text_ends(item->string, "+") ? item->string : find_python_key(item);
        if (key)
            return key;
    }
    return NULL;
}

static bool unpack(struct dmoj *dmoj)
{
    struct reader *reader = dmoj->reader;
    const char *name = NULL, *path = NULL;
    SCOPED(drop_text) char *folder = NULL;
    if (!yaml_text(reader, dmoj->root.map, "archive", &name) ||
        (name && !(reader_declared(reader, name, &path) &&
                   archive_extract(path, &reader->unpacking, &folder, reader->err))))
        return false;
    dmoj->archive = arena_text(reader->arena, folder);
    return true;
}

static bool read_problem(struct dmoj *dmoj, const char *path)
{
    struct reader *reader = dmoj->reader;
    const cJSON *root = dmoj->root.map, *cases = yaml_member(root, "test_cases");
    const char *plug_in =
        yaml_member(root, "custom_judge") ? "custom_judge" : find_python_key(root);
    SCOPED(drop_json) cJSON *discovered = NULL;
    struct progress progress = {0};
    if (plug_in)
        return fail(reader->err, 0,
                    "the key %s has Python run inside DMOJ, and such plug-ins are not supported",
                    plug_in);
    reader->states_comparison = yaml_member(root, "checker");
    if (!yaml_refuse_keys(reader, root,
                          LIST("symlinks", "communication", "output_only", "file_io")) ||
        !unpack(dmoj) || !dmoj_read_signature_grader(dmoj) || !dmoj_read_interactor(dmoj) ||
        (!cJSON_IsArray(cases) && !dmoj_discover(dmoj, cases, &discovered)) ||
        !add_cases(dmoj, &progress, yaml_member(root, "pretest_test_cases"), true) ||
        !add_cases(dmoj, &progress, discovered ? discovered : cases, false))
        return false;
    reader_set_limits(reader, 0, 0, USUAL_OUTPUT_MIB);
    reader_warn(reader, path,
                "DMOJ keeps the limits on its site, so %d s and 256 MiB apply unless "
                "--time-limit and --memory-limit give them",
                DEFAULT_SECONDS);
    if (yaml_is_true(yaml_member(root, "unbuffered")) && !reader->problem->drivers.count &&
        !dmoj_unbuffer(reader, &reader->problem->drivers))
        return false;
    return subtasks_declare(reader, &dmoj->all);
}

bool dmoj_read(struct reader *reader)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    const char *path = NULL;
    if (!yaml_manifest(reader, "init.yml", &path, &yaml))
        return false;
    struct dmoj dmoj = {.reader = reader, .root.map = yaml};
    reader->problem->tests_are_listed = reader->problem->crlf_is_usual = true;
    return read_problem(&dmoj, path) || fail_in(reader->err, "%s", path);
}
