/* The cases of a DMOJ problem that lists none, found in its archive by regular expressions. */
#include "package/dmoj/dmoj.h"

#include "base/text.h"
#include "syntax/pattern.h"

/* A name with ".in" in it, or "in" at its start, whose last number is the case's. */
#define USUAL_FORMAT(word)                                                                         \
    "(?=" word "|.*\\." word ").*?(?:(?:^|\\W)(?P<batch>\\d+)[^\\d\\s]+)?(?P<case>\\d+)[^\\d\\s]*" \
    "$"

struct sighting {
    const char *batch; /* the case itself, if it is in no batch */
    const char *number, *file;
    bool batched, is_answer;
};

struct sightings {
    struct sighting *items;
    size_t count;
};

static bool is_number(const char *id)
{
    return *id && !id[strspn(id, DIGITS)];
}

/* In the problem's arena; a number loses its leading zeros. */
static const char *group_id(struct reader *reader, const struct pattern *pattern, const char *name)
{
    SCOPED(drop_text) char *text = pattern_group(pattern, name);
    const char *id = text;
    while (id && is_number(id) && *id == '0' && id[1])
        id++;
    return arena_text(&reader->temporary, id);
}

/* Words come before numbers. */
static int compare_ids(const char *a, const char *b)
{
    if (is_number(a) != is_number(b))
        return is_number(a) - is_number(b);
    return is_number(a) ? text_natural_order(a, b) : strcmp(a, b);
}

static int compare_sightings(const void *left, const void *right)
{
    const struct sighting *a = left, *b = right;
    int order = compare_ids(a->batch, b->batch);
    order = order ? order : compare_ids(a->number, b->number);
    return order ? order : strcmp(a->file, b->file);
}

static bool look_for(struct reader *reader, const char *format, bool answers,
                     const struct driver *archive, struct sightings *sightings)
{
    SCOPED(pattern_free) struct pattern pattern = {0};
    if (!pattern_compile(format, true, &pattern, reader->err))
        return false;
    for (size_t i = 0; i < archive->file_count; i++) {
        struct sighting seen = {.file = archive->files[i].name, .is_answer = answers};
        bool matches = false;
        if (!pattern_match(&pattern, seen.file, &matches, reader->err))
            return false;
        if (!matches)
            continue;
        seen.number = group_id(reader, &pattern, "case");
        seen.batch = group_id(reader, &pattern, "batch");
        seen.batched = seen.batch != NULL;
        if (!seen.number)
            return fail(reader->err, 0, "\"%s\" needs a group (?P<case>...)", format);
        if (!seen.batch)
            seen.batch = seen.number;
        *ARENA_PUSH(&reader->temporary, sightings->items, sightings->count) = seen;
    }
    return true;
}

/* `points` steps through case_points, if `listed`. */
static bool add_entry(struct reader *reader, cJSON *cases, bool listed, const cJSON **points,
                      cJSON **entry)
{
    *entry = yaml_add_map(cases, NULL);
    if (!listed)
        return true;
    if (!cJSON_IsString(*points))
        return fail(reader->err, 0, "case_points needs a number for each batch or case");
    yaml_add_text(*entry, "points", (*points)->valuestring);
    *points = (*points)->next;
    return true;
}

bool dmoj_discover(struct dmoj *dmoj, const cJSON *formats, cJSON **cases)
{
    struct reader *reader = dmoj->reader;
    const char *inputs = USUAL_FORMAT("in"), *answers = USUAL_FORMAT("out");
    struct driver archive = {0}; /* as a list of files */
    struct sightings seen = {0};
    if (!dmoj->archive)
        return fail(reader->err, 0, "list the test_cases, or name an archive to find them in");
    if (!yaml_text(reader, formats, "input_format", &inputs) ||
        !yaml_text(reader, formats, "output_format", &answers) ||
        !reader_driver_folder(reader, dmoj->archive, &archive) ||
        !look_for(reader, inputs, false, &archive, &seen) ||
        !look_for(reader, answers, true, &archive, &seen))
        return false;
    if (!seen.count)
        return fail(reader->err, 0, "no file in the archive is named as a test; set input_format");
    SORT(seen.items, seen.count, compare_sightings);
    const cJSON *listed = yaml_member(formats, "case_points"), *points = listed ? listed->child : 0;
    cJSON *entry = NULL, *one = NULL;
    if (!(*cases = cJSON_CreateArray()))
        out_of_memory();
    for (size_t start = 0, end = 0; start < seen.count; start = end) {
        bool batched = false;
        for (; end < seen.count && text_is(seen.items[end].batch, seen.items[start].batch); end++)
            batched |= seen.items[end].batched;
        if (!add_entry(reader, *cases, listed && listed->child, &points, &entry))
            return false;
        for (const struct sighting *file = seen.items + start; file < seen.items + end; file++) {
            if (file == seen.items + start || !text_is(file->number, file[-1].number))
                one = batched ? yaml_add_map(yaml_list_in(entry, "batched"), NULL) : entry;
            const char *key = file->is_answer ? "out" : "in";
            if (yaml_member(one, key))
                return fail(reader->err, 0,
                            "%s and %s are both the `%s` of one case, and DMOJ would drop one; "
                            "rename or remove it, or list the test_cases",
                            yaml_member(one, key)->valuestring, file->file, key);
            yaml_add_text(one, key, file->file);
        }
    }
    return true;
}
