/* Reading JSON with cJSON, with the checks that it leaves out. */
#include "base/json.h"

#include "base/clean_text.h"
#include "base/list.h"
#include "base/text.h"

#include <ctype.h>

enum { DEEPEST = 64 };

/* cJSON ends a string in silence at \u0000 or a malformed \u escape. */
static const char *find_bad_escape(const char *text)
{
    for (const char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (at[1] != 'u')
            continue;
        for (int i = 2; i < 6; i++) {
            if (!isxdigit((unsigned char)at[i]))
                return at;
        }
        if (text_starts(at, "\\u0000"))
            return at;
    }
    return NULL;
}

static bool check_tree(const cJSON *node, int depth, struct error *err)
{
    if (depth > DEEPEST)
        return fail(err, 0, "nested more than %d deep", DEEPEST);
    SCOPED(list_free) struct list keys = {0};
    EACH_ITEM (child, node) {
        if (cJSON_IsObject(node))
            list_add(&keys, child->string);
        if (!check_tree(child, depth + 1, err))
            return false;
    }
    list_sort(&keys, strcmp);
    for (size_t i = 1; i < keys.count; i++) {
        if (text_is(keys.items[i - 1], keys.items[i]))
            return fail(err, 0, "\"%s\" is given twice; keep one", keys.items[i]);
    }
    return true;
}

bool json_parse(const char *text, size_t length, cJSON **root, struct error *err)
{
    const char *bad = strlen(text) < length ? text + strlen(text) : find_bad_escape(text);
    if (bad)
        return fail(err, 0, "line %zu: a NUL or a broken \\u escape; remove it",
                    text_line_at(text, bad));
    const char *end = text;
    SCOPED(drop_json) cJSON *tree = cJSON_ParseWithLengthOpts(text, length + 1, &end, true);
    if (!tree)
        return fail(err, 0, "line %zu: not valid JSON; check the commas, quotes and brackets there",
                    text_line_at(text, end));
    if (!check_tree(tree, 1, err))
        return false;
    *root = tree;
    tree = NULL;
    return true;
}

bool json_load(const char *path, size_t limit, cJSON **root, struct error *err)
{
    SCOPED(buffer_free) struct buffer text = {0};
    if (!clean_text_read(path, limit, &text, err))
        return false;
    if (!json_parse(buffer_text(&text), text.length, root, err))
        return fail_in(err, "%s", path);
    return true;
}

void drop_json(cJSON **root)
{
    cJSON_Delete(*root);
}

cJSON *json_made(cJSON *node)
{
    if (!node)
        out_of_memory();
    return node;
}

char *json_to_text(const cJSON *node, bool indented)
{
    char *text = indented ? cJSON_Print(node) : cJSON_PrintUnformatted(node);
    if (!text)
        out_of_memory();
    return text;
}

char *json_quote(const char *text)
{
    SCOPED(drop_json) cJSON *string = cJSON_CreateString(text);
    return json_to_text(string, false);
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

bool json_bool(const cJSON *object, const char *key, bool *value, struct error *err)
{
    const cJSON *member = json_member(object, key);
    if (!member)
        return true;
    if (!cJSON_IsBool(member))
        return fail(err, 0, "\"%s\" must be true or false", key);
    *value = cJSON_IsTrue(member);
    return true;
}

bool json_number(const cJSON *object, const char *key, double least, double most, double *value,
                 struct error *err)
{
    const cJSON *member = json_member(object, key);
    if (!member)
        return true;
    if (!cJSON_IsNumber(member) || !(member->valuedouble >= least && member->valuedouble <= most))
        return fail(err, 0, "\"%s\" must be a number from %.15g to %.15g, without quotes", key,
                    least, most);
    *value = member->valuedouble;
    return true;
}

bool json_text(const cJSON *object, const char *key, struct arena *arena, const char **value,
               struct error *err)
{
    const cJSON *member = json_member(object, key);
    if (!member)
        return true;
    if (!cJSON_IsString(member))
        return fail(err, 0, "\"%s\" must be a string", key);
    *value = arena_text(arena, member->valuestring);
    return true;
}

bool json_list(const cJSON *object, const char *key, struct arena *arena, const char *const **value,
               struct error *err)
{
    const cJSON *member = json_member(object, key);
    if (!member)
        return true;
    size_t count = 0;
    const char **items =
        arena_alloc(arena, ((size_t)cJSON_GetArraySize(member) + 1) * sizeof *items);
    const cJSON *item = member->child;
    for (; item && cJSON_IsString(item); item = item->next)
        items[count++] = arena_text(arena, item->valuestring);
    if (item || !cJSON_IsArray(member))
        return fail(err, 0, "\"%s\" must be a list of strings", key);
    *value = items;
    return true;
}

bool json_only_keys(const cJSON *object, const char *const *keys, struct error *err)
{
    if (!cJSON_IsObject(object))
        return fail(err, 0, "expected an object in { }");
    EACH_ITEM (member, object) {
        if (!list_has(keys, member->string)) {
            SCOPED(drop_text) char *known = list_join(keys, ", ");
            return fail(err, 0, "unknown key \"%s\"; the keys are %s", member->string, known);
        }
    }
    return true;
}
