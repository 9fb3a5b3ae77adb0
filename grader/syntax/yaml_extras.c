/* Peeking at a YAML file to tell a format, and adding to a tree what a format leaves implied. */
#include "syntax/yaml_tree.h"

bool yaml_file_has_key(struct reader *reader, const char *name, const char *const *keys)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    const char *path = NULL;
    size_t warnings = reader->problem->warning_count;
    bool loaded = reader_manifest(reader, name, &path) && path && yaml_load(reader, path, &yaml);
    reader->problem->warning_count = warnings;
    EACH (key, keys) {
        if (loaded && yaml_member(yaml, *key))
            return true;
    }
    return false;
}

static cJSON *added(cJSON *node)
{
    if (!node)
        out_of_memory();
    return node;
}

void yaml_add_text(cJSON *map, const char *key, const char *text)
{
    added(cJSON_AddStringToObject(map, key, text));
}

cJSON *yaml_add_map(cJSON *list, const char *const *pairs)
{
    cJSON *map = added(cJSON_CreateObject());
    cJSON_AddItemToArray(list, map);
    for (; pairs && *pairs; pairs += 2)
        yaml_add_text(map, pairs[0], pairs[1]);
    return map;
}

cJSON *yaml_list_in(cJSON *map, const char *key)
{
    cJSON *list = (cJSON *)yaml_member(map, key);
    return cJSON_IsArray(list) ? list : added(cJSON_AddArrayToObject(map, key));
}
