/*
 * Reading a results document. A cJSON tree takes ten times the room of its text, so the two long
 * arrays, "results" and "tests", are cut into their elements, and cJSON parses one at a time.
 */
#include "base/clean_text.h"
#include "base/text.h"
#include "report/contents.h"
#include "report/json/parts.h"
#include "report/report.h"

#define LARGEST_DOCUMENT ((size_t)(2 * GIB - 1))

struct slice {
    const char *start, *end;
};

/* The next comma or closing bracket that belongs to the level of `at`, or else the end. */
static const char *find_separator(const char *at, const char *end)
{
    for (size_t depth = 0; at < end; at++) {
        if (*at == '"') {
            for (at++; at < end && *at != '"'; at++)
                at += *at == '\\';
        } else if (*at == '{' || *at == '[') {
            depth++;
        } else if ((*at == ',' || *at == '}' || *at == ']') && !depth) {
            return at;
        } else if (*at == '}' || *at == ']') {
            depth--;
        }
    }
    return end;
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

/* Steps over blanks and `token` if that is what follows. */
static bool take_token(const char **at, const char *end, const char *token)
{
    const char *start = skip_blanks(*at, end);
    size_t length = strlen(token);
    if ((size_t)(end - start) < length || memcmp(start, token, length) != 0)
        return false;
    *at = start + length;
    return true;
}

/* What lies between the brackets of an object's array `quoted_key`; empty if there is none. */
static struct slice find_array(struct slice object, const char *quoted_key)
{
    const char *at = object.start;
    const char *end = object.end;
    for (const char *lead = "{"; take_token(&at, end, lead); lead = ",") {
        if (take_token(&at, end, quoted_key) && take_token(&at, end, ":") &&
            take_token(&at, end, "[")) {
            const char *close = find_separator(at, end);
            while (close < end && *close == ',')
                close = find_separator(close + 1, end);
            return (struct slice){skip_blanks(at, close), close};
        }
        at = find_separator(at, end);
    }
    return (struct slice){end, end};
}

/* Parses `whole` as if `gap` were not in it. */
static bool parse_around(struct slice whole, struct slice gap, cJSON **tree, struct error *err)
{
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add(&text, whole.start, (size_t)(gap.start - whole.start));
    buffer_add(&text, gap.end, (size_t)(whole.end - gap.end));
    return json_parse(buffer_text(&text), text.length, tree, err);
}

/* Takes the next element. An empty one, as after a last comma, is for cJSON to refuse. */
static bool next_element(struct slice *array, struct slice *element)
{
    if (!array->start || (!element->start && array->start == array->end))
        return false;
    const char *separator = find_separator(array->start, array->end);
    *element = (struct slice){skip_blanks(array->start, separator), separator};
    array->start = separator < array->end ? separator + 1 : NULL;
    return true;
}

static bool optional_array(const cJSON *object, const char *key, const cJSON **first,
                           struct error *err)
{
    const cJSON *array = json_member(object, key);
    *first = array ? array->child : NULL;
    return !array || cJSON_IsArray(array) || fail(err, 0, "\"%s\" must be a list in [ ]", key);
}

/* For an array whose elements were cut out before parsing. */
static bool expect_emptied(const cJSON *object, const char *key, struct error *err)
{
    const cJSON *first = NULL;
    return optional_array(object, key, &first, err) &&
           (!first || fail(err, 0, "write the key \"%s\" without escapes", key));
}

bool json_read_list(const cJSON *object, const char *key, const struct field *fields,
                    struct arena *arena, void *items, size_t *count, size_t size, struct error *err)
{
    const cJSON *item = NULL;
    char *array = NULL;
    if (!optional_array(object, key, &item, err))
        return false;
    for (; item; item = item->next) {
        array = arena_grow(arena, array, *count, size);
        memcpy(items, &array, sizeof array);
        if (!fields_from_json(fields, item, arena, array + (*count)++ * size, err))
            return fail_in(err, "%s, item %zu", key, *count);
    }
    return true;
}

static bool read_member(const struct field *fields, const cJSON *object, const char *key,
                        struct arena *arena, void *record, struct error *err)
{
    const cJSON *member = json_member(object, key);
    return !member || fields_from_json(fields, member, arena, record, err) ||
           fail_in(err, "%s", key);
}

static bool read_test(struct slice text, struct arena *arena, struct test_result *test,
                      struct error *err)
{
    SCOPED(drop_json) cJSON *object = NULL;
    *test = (struct test_result){.exit_code = -1, .ran = true};
    if (!parse_around(text, (struct slice){text.end, text.end}, &object, err) ||
        !fields_from_json(test_fields, object, arena, test, err))
        return false;
    if (!json_member(object, "ran"))
        test->ran = test->verdict != VERDICT_SKIP;
    test->has_objective = cJSON_HasObjectItem(object, "raw_score");
    if (test->raw_score) /* it is written out as a number again */
        test->raw_score = raw_score_from(arena, test->raw_score);
    const cJSON *member = json_member(object, "evidence");
    if (!member)
        return true;
    struct evidence *evidence = arena_alloc(arena, sizeof *evidence);
    test->evidence = evidence;
    return fields_from_json(evidence_fields, member, arena, evidence, err);
}

bool json_to_test(const char *text, struct arena *arena, struct test_result *test,
                  struct error *err)
{
    return read_test((struct slice){text, text + strlen(text)}, arena, test, err);
}

static bool read_tests(struct slice array, struct grading *grading, struct error *err)
{
    size_t count = 0;
    for (struct slice rest = array, element = {0}; next_element(&rest, &element);)
        count++;
    grading->tests = arena_alloc(&grading->arena, count * sizeof *grading->tests);
    for (struct slice element = {0}; next_element(&array, &element); grading->test_count++) {
        if (!read_test(element, &grading->arena, &grading->tests[grading->test_count], err))
            return fail_in(err, "test %zu", grading->test_count + 1);
    }
    return true;
}

static bool read_grading(struct slice text, struct grading *grading, struct error *err)
{
    struct arena *arena = &grading->arena;
    struct slice tests = find_array(text, "\"tests\"");
    const char *objective = NULL;
    SCOPED(drop_json) cJSON *object = NULL;
    return parse_around(text, tests, &object, err) &&
           fields_from_json(grading_fields, object, arena, grading, err) &&
           json_text(object, "objective", arena, &objective, err) &&
           (!objective || objective_find(objective, &grading->objective, err) ||
            fail_in(err, "\"objective\"")) &&
           json_bool(object, "as_expected", &grading->as_expected, err) &&
           read_member(limits_fields, object, "limits", arena, &grading->limits, err) &&
           json_text(json_member(object, "compile"), "message", arena, &grading->compile_message,
                     err) &&
           JSON_READ_LIST(object, "groups", group_fields, arena, grading->groups,
                          grading->group_count, err) &&
           JSON_READ_LIST(object, "sources", source_fields, arena, grading->sources,
                          grading->source_count, err) &&
           expect_emptied(object, "tests", err) && read_tests(tests, grading, err);
}

static bool check_schema(const cJSON *root, struct error *err)
{
    const cJSON *schema = json_member(root, "schema");
    if (!cJSON_IsNumber(schema) || schema->valuedouble < 1 || !json_member(root, "results"))
        return fail(err, 0, "not a results document; give a file that --out FILE.json wrote");
    if (schema->valuedouble > RESULTS_SCHEMA)
        return fail(err, 0, "it has schema %g, and this grader reads schema %d; use a newer grader",
                    schema->valuedouble, RESULTS_SCHEMA);
    return true;
}

static bool read_head(const cJSON *root, struct results *results, struct error *err)
{
    struct arena *arena = &results->arena;
    const cJSON *grader = json_member(root, "grader");
    struct counterexample *counterexample = arena_alloc(arena, sizeof *counterexample);
    double runs = 0;
    if (!check_schema(root, err) || !expect_emptied(root, "results", err) ||
        !json_text(root, "command", arena, &results->command, err) ||
        !json_text(grader, "version", arena, &results->version, err) ||
        !json_list(grader, "isolation", arena, &results->isolation, err) ||
        !read_member(shard_fields, root, "shard", arena, &results->shard, err) ||
        !json_number(root, "late_penalty", 0, 100, &results->late_penalty, err) ||
        !json_number(root, "stress_runs", 0, 1e15, &runs, err) ||
        !read_member(counterexample_fields, root, "counterexample", arena, counterexample, err))
        return false;
    const struct shard *shard = &results->shard;
    if (shard->batch_id && (shard->index < 1 || shard->index > shard->count))
        return fail(err, 0, "there is no shard %d of %d", shard->index, shard->count);
    if (results->command && !results_command_is_known(results->command))
        return fail(err, 0, "unknown command \"%s\"; use a newer grader", results->command);
    results->stress_runs = (int64_t)runs;
    if (json_member(root, "counterexample"))
        results->counterexample = counterexample;
    return json_read_class(root, results, err) && json_read_hardening(root, results, err) &&
           JSON_READ_LIST(root, "findings", finding_fields, arena, results->findings,
                          results->finding_count, err) &&
           JSON_READ_LIST(root, "timings", timing_fields, arena, results->timings,
                          results->timing_count, err);
}

bool report_load(const char *path, struct results *results, struct error *err)
{
    SCOPED(buffer_free) struct buffer text = {0};
    if (!clean_text_read(path, LARGEST_DOCUMENT, &text, err))
        return false;
    struct slice whole = {buffer_text(&text), buffer_text(&text) + text.length};
    struct slice gradings = find_array(whole, "\"results\"");
    if (gradings.start < gradings.end && gradings.end == whole.end)
        return fail(err, 0, "%s: the document is cut short; write or copy it again", path);
    SCOPED(drop_json) cJSON *root = NULL;
    if (!parse_around(whole, gradings, &root, err) || !read_head(root, results, err))
        return fail_in(err, "%s", path);
    for (struct slice element = {0}; next_element(&gradings, &element);) {
        struct grading *grading = xcalloc(1, sizeof *grading);
        results_add(results, grading);
        if (!read_grading(element, grading, err))
            return fail_in(err, "%s: result %zu", path, results->grading_count);
    }
    results_list_problems(results); /* 0.1.0 did not */
    return true;
}
