/* The subtasks of a TPS task: from subtasks.json in its source, or from subtasks/ in its export. */
#include "package/tps/tps.h"

#include "base/path.h"
#include "base/text.h"

static bool add_subtask(struct tps *tps, const char *name, const cJSON *object)
{
    struct reader *reader = tps->reader;
    struct subtask subtask = {.name = name, .score_rule = SCORE_MIN, .points = -1};
    if (!json_number(object, "score", 0, MOST_POINTS, &subtask.points, reader->err))
        return false;
    if (subtask.points < 0)
        return fail(reader->err, 0, "it needs a \"score\"");
    subtask.samples = text_is(name, "samples");
    return subtasks_add(reader, &tps->all, subtask);
}

struct ranked {
    double index;
    size_t place;
    const cJSON *object;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return ORDER(a->place, b->place);
}

bool tps_read_source_subtasks(struct tps *tps, const cJSON *manifest)
{
    struct reader *reader = tps->reader;
    const cJSON *subtasks = json_member(manifest, "subtasks");
    struct ranked *ranked = NULL;
    size_t count = 0;
    if (!cJSON_IsObject(subtasks) || !subtasks->child)
        return fail(reader->err, 0, "subtasks.json needs an object \"subtasks\" that names some");
    EACH_ITEM (item, subtasks) {
        struct ranked next = {.place = count, .object = item};
        if (!json_number(item, "index", -MOST_POINTS, MOST_POINTS, &next.index, reader->err))
            return fail_in(reader->err, "subtasks.json: %s", item->string);
        *ARENA_PUSH(&reader->temporary, ranked, count) = next;
    }
    SORT(ranked, count, compare_ranked);
    for (size_t i = 0; i < count; i++) {
        if (!add_subtask(tps, ranked[i].object->string, ranked[i].object))
            return fail_in(reader->err, "subtasks.json: %s", ranked[i].object->string);
    }
    return tps_read_tests(tps);
}

static bool read_exported_subtask(struct tps *tps, const char *path)
{
    struct reader *reader = tps->reader;
    SCOPED(drop_json) cJSON *root = NULL;
    SCOPED(drop_text) char *stem = path_stem(path);
    const char *const *tests = NULL;
    /* "03-small.json" is the subtask small. */
    const char *name = stem + strspn(stem, DIGITS);
    name = *name == '-' && name[1] ? name + 1 : stem;
    if (subtasks_find(&tps->all, name) < tps->all.count)
        name = stem;
    if (!json_load(path, LARGEST_MANIFEST, &root, reader->err))
        return false;
    bool read = add_subtask(tps, name, root) &&
                json_list(root, "testcases", &reader->temporary, &tests, reader->err);
    EACH (test, tests)
        read = read && tps_put_stored(tps, tps->all.count - 1, *test);
    return read || fail_in(reader->err, "subtasks/%s", path_name(path));
}

bool tps_read_exported_subtasks(struct tps *tps)
{
    struct reader *reader = tps->reader;
    struct listing files;
    if (!reader_list_inner(reader, reader->top.path, "subtasks", &files))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = NULL;
        if (text_ends(files.entries[i].name, ".json") &&
            !(reader_entry_path(reader, &files, &files.entries[i], &path) &&
              read_exported_subtask(tps, path)))
            return false;
    }
    if (tps->all.count)
        return true;
    bool read =
        subtasks_add(reader, &tps->all, (struct subtask){.points = 100, .score_rule = SCORE_SUM});
    for (size_t i = 0; read && i < tps->stored.listing.count; i++) {
        const char *file = tps->stored.listing.entries[i].name;
        SCOPED(drop_text) char *stem = path_stem(file);
        read = !text_ends(file, ".in") || tps_put_stored(tps, 0, stem);
    }
    return read;
}
