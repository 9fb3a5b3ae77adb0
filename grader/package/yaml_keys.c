/* A package's YAML files, and their keys by type. */
#include "package/yaml_keys.h"

#include "base/near_miss.h"
#include "base/text.h"

static bool substitute(struct reader *reader, char **text)
{
    const char *const *pairs = reader->problem->substitutions;
    for (; pairs && *pairs && strstr(*text, "{{"); pairs += 2) {
        size_t size = strlen(*text);
        for (const char *at = *text; (at = strstr(at, pairs[0])); at++)
            size += strlen(pairs[1]);
        if (size > LARGEST_MANIFEST)
            return fail(reader->err, 0, "with its constants written out it passes 4 MiB");
        SCOPED(drop_text) char *before = take_text(text);
        *text = text_replace(before, pairs[0], pairs[1]);
    }
    return true;
}

bool yaml_load(struct reader *reader, const char *path, cJSON **root)
{
    SCOPED(list_free) struct list repeated = {0};
    const char *content = NULL;
    if (!reader_text(reader, path, &reader->temporary, &content))
        return false;
    SCOPED(drop_text) char *text = xstrdup(content ? content : "");
    if (!substitute(reader, &text) || !yaml_parse(text, root, &repeated, reader->err))
        return fail_in(reader->err, "%s", path);
    EACH (key, repeated.items)
        reader_warn(reader, path, "%s is given twice; the last one counts", *key);
    return true;
}

bool yaml_manifest(struct reader *reader, const char *name, const char **path, cJSON **root)
{
    return reader_manifest(reader, name, path) && yaml_load(reader, *path, root);
}

cJSON *yaml_peek(struct reader *reader, const char *path)
{
    cJSON *yaml = NULL;
    size_t warnings = reader->problem->warning_count;
    bool loaded = reader_admit(reader, path) && yaml_load(reader, path, &yaml);
    reader->problem->warning_count = warnings;
    if (!loaded)
        cJSON_Delete(yaml);
    return loaded ? yaml : NULL;
}

bool yaml_file_has_key(struct reader *reader, const char *name, const char *const *keys)
{
    const char *path = NULL;
    SCOPED(drop_json)
    cJSON *yaml = reader_manifest(reader, name, &path) && path ? yaml_peek(reader, path) : NULL;
    EACH (key, keys) {
        if (yaml_member(yaml, *key))
            return true;
    }
    return false;
}

bool yaml_text(struct reader *reader, const cJSON *map, const char *key, const char **value)
{
    const cJSON *member = yaml_member(map, key);
    if (member && !cJSON_IsString(member))
        return fail(reader->err, 0, "%s must be text, not a list or a map", key);
    if (member)
        *value = arena_text(reader->arena, member->valuestring);
    return true;
}

bool yaml_choice(struct reader *reader, const cJSON *map, const char *key,
                 const char *const *choices, size_t *index)
{
    const char *word = NULL;
    return yaml_text(reader, map, key, &word) &&
           (!word || list_choose(choices, word, index, reader->err) ||
            fail_in(reader->err, "%s", key));
}

bool yaml_number(struct reader *reader, const cJSON *map, const char *key, double least,
                 double most, double *value)
{
    const cJSON *member = yaml_member(map, key);
    if (member && !(cJSON_IsString(member) && yaml_to_number(member->valuestring, value) &&
                    *value >= least && *value <= most))
        return fail(reader->err, 0, "%s must be a number from %.15g to %.15g", key, least, most);
    return true;
}

bool yaml_map(struct reader *reader, const cJSON *map, const char *key, const cJSON **value)
{
    const cJSON *member = yaml_member(map, key);
    if (member && !cJSON_IsObject(member))
        return fail(reader->err, 0, "%s must be a map, with indented keys below it", key);
    if (member)
        *value = member;
    return true;
}

bool yaml_words(struct reader *reader, const cJSON *map, const char *key, const char *const **value)
{
    const cJSON *member = yaml_member(map, key);
    if (!member)
        return true;
    if (cJSON_IsString(member)) {
        *value = reader_words(reader, member->valuestring);
        return true;
    }
    SCOPED(list_free) struct list words = {0};
    const cJSON *item = member->child;
    for (; item && cJSON_IsString(item); item = item->next)
        list_add(&words, item->valuestring);
    if (item || !cJSON_IsArray(member))
        return fail(reader->err, 0, "%s must be a list of strings", key);
    *value = arena_list(reader->arena, words.items);
    return true;
}

void yaml_warn_of_keys(struct reader *reader, const char *path, const cJSON *map,
                       const char *const *keys, const char *const *vital)
{
    EACH_ITEM (item, map) {
        if (list_has(keys, item->string))
            continue;
        const char *meant = cJSON_IsNull(item) ? NULL : near_miss(item->string, vital);
        if (!meant)
            reader_warn(reader, path, "the key %s is unknown and has no effect", item->string);
        else if (list_has(keys, meant))
            reader_doubt(reader, DOUBT_SETTINGS, path,
                         "the key %s is unknown; write %s, or remove it", item->string, meant);
        else
            reader_doubt(reader, DOUBT_SETTINGS, path,
                         "the key %s has no effect in this place; move it to where the format has "
                         "%s, or remove it",
                         item->string, meant);
    }
}

bool yaml_refuse_keys(struct reader *reader, const cJSON *map, const char *const *keys)
{
    EACH (key, keys) {
        const cJSON *value = yaml_member(map, *key);
        if (value && (cJSON_IsString(value) ? *value->valuestring && !yaml_is_false(value)
                                            : value->child != NULL))
            return fail(reader->err, 0,
                        "the key %s is not supported; remove it to judge without it", *key);
    }
    return true;
}
