/* Writing a tree as YAML: maps as blocks, and all else as JSON, which is YAML too. */
#include "syntax/yaml_text.h"

#include "base/buffer.h"
#include "syntax/yaml_tree.h"

#include <string.h>

static bool is_word(const char *text)
{
    const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_/.+-";
    return *text && strcmp(text, "-") != 0 && !text[strspn(text, safe)];
}

/* Short keys are quoted, since "no" and "off" would be no text. */
static void add_key(struct buffer *text, const char *key)
{
    if (strlen(key) > strlen("off") && *key >= 'a' && is_word(key))
        buffer_add_text(text, key);
    else
        buffer_add_taken(text, json_quote(key));
    buffer_add_text(text, ":");
}

static void add_value(struct buffer *text, const cJSON *node)
{
    bool is_map = cJSON_IsObject(node);
    bool had_no_quotes = cJSON_IsString(node) && !yaml_is_quoted(node);
    if (had_no_quotes && is_word(node->valuestring)) {
        buffer_add_text(text, node->valuestring);
    } else if (is_map || cJSON_IsArray(node)) {
        buffer_add_text(text, is_map ? "{" : "[");
        EACH_ITEM (item, node) {
            if (is_map)
                add_key(text, item->string);
            buffer_add_text(text, is_map ? " " : "");
            add_value(text, item);
            buffer_add_text(text, item->next ? ", " : "");
        }
        buffer_add_text(text, is_map ? "}" : "]");
    } else {
        buffer_add_taken(text, json_to_text(node, false));
    }
}

static void add_block(struct buffer *text, const cJSON *map, int indent)
{
    EACH_ITEM (item, map) {
        buffer_format(text, "%*s", indent, "");
        add_key(text, item->string);
        if (cJSON_IsObject(item) && item->child) {
            buffer_add_text(text, "\n");
            add_block(text, item, indent + 2);
        } else {
            buffer_add_text(text, " ");
            add_value(text, item);
            buffer_add_text(text, "\n");
        }
    }
}

char *yaml_print(const cJSON *map)
{
    struct buffer text = {0};
    add_block(&text, map, 0);
    return buffer_take(&text);
}
