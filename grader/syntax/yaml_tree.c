/* YAML files as cJSON trees, built from libyaml's events so that depth and aliases are bounded. */
#include "syntax/yaml_tree.h"

#include "base/buffer.h"
#include "base/library.h"
#include "base/text.h"

#include <yaml.h>

enum { DEEPEST = 64, MOST_ANCHORS = 1000, NODE_WEIGHT = 64, HEAVIEST = 16 * 1024 * 1024 };

#define FUNCTIONS(X)                                                                               \
    X(event_delete)                                                                                \
    X(parser_delete)                                                                               \
    X(parser_initialize)                                                                           \
    X(parser_parse)                                                                                \
    X(parser_set_input_string)

#define POINTER(name) __typeof__(yaml_##name) *(name);
#define ROW(name) {"yaml_" #name, (void *)&libyaml.name},

static struct {
    FUNCTIONS(POINTER)
} libyaml;
static const struct library_function functions[] = {FUNCTIONS(ROW)};
static struct library library = {LIBYAML_SONAME, functions, COUNT_OF(functions), false};

struct anchor {
    const char *name;
    cJSON *copy;
    size_t weight;
};

struct parsing {
    struct error *err;
    struct list *repeated_keys;
    const char *const *skipped_keys;
    struct arena names; /* of the anchors */
    yaml_parser_t parser;
    yaml_event_t event;
    struct anchor *anchors;
    size_t anchor_count;
    size_t weight; /* about the bytes that all nodes take, with aliases written out */
};

static void drop_parsing(struct parsing *parsing)
{
    for (size_t i = 0; i < parsing->anchor_count; i++)
        cJSON_Delete(parsing->anchors[i].copy);
    free(parsing->anchors);
    arena_free(&parsing->names);
    libyaml.event_delete(&parsing->event);
    libyaml.parser_delete(&parsing->parser);
}

static bool refuse(const struct parsing *parsing, const char *reason)
{
    return fail(parsing->err, 0, "line %zu: %s", parsing->event.start_mark.line + 1, reason);
}

static bool advance(struct parsing *parsing)
{
    const yaml_parser_t *parser = &parsing->parser;
    libyaml.event_delete(&parsing->event);
    if (libyaml.parser_parse(&parsing->parser, &parsing->event))
        return true;
    bool by_offset = parser->error == YAML_READER_ERROR;
    return fail(parsing->err, 0, "%s %zu: not valid YAML (%s); correct it",
                by_offset ? "byte" : "line",
                (by_offset ? parser->problem_offset : parser->problem_mark.line) + 1,
                parser->problem ? parser->problem : "out of memory");
}

static bool weigh(struct parsing *parsing, size_t weight)
{
    parsing->weight += weight;
    return parsing->weight <= HEAVIEST ||
           refuse(parsing, "with its aliases written out it passes 16 MiB; use fewer");
}

static bool parse_alias(struct parsing *parsing, cJSON **node)
{
    for (size_t i = parsing->anchor_count; i-- > 0;) {
        const struct anchor *anchor = &parsing->anchors[i];
        if (!text_is(anchor->name, (const char *)parsing->event.data.alias.anchor))
            continue;
        if (!weigh(parsing, anchor->weight))
            return false;
        *node = json_made(cJSON_Duplicate(anchor->copy, true));
        return true;
    }
    return refuse(parsing,
                  "this alias names no finished anchor; quote a pattern that starts with *");
}

/* A string node has no other use for its `valueint`. */
bool yaml_is_quoted(const cJSON *scalar)
{
    return !scalar->valueint;
}

static bool parse_scalar(struct parsing *parsing, cJSON **node)
{
    const char *text = (const char *)parsing->event.data.scalar.value;
    size_t length = parsing->event.data.scalar.length;
    if (strlen(text) != length)
        return refuse(parsing, "a NUL in a string; remove it");
    const char *tag = (const char *)parsing->event.data.scalar.tag;
    bool plain = parsing->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                 !(tag && text_is(tag, YAML_STR_TAG));
    bool is_null = plain && list_has(LIST("", "~", "null", "Null", "NULL"), text);
    *node = json_made(is_null ? cJSON_CreateNull() : cJSON_CreateString(text));
    (*node)->valueint = plain;
    return weigh(parsing, length);
}

static bool parse_node(struct parsing *parsing, int depth, cJSON **node);

/* A member of a map that is being read. Of those with one key, the highest rank stays. */
struct map_member {
    cJSON *node;
    bool merged;
    size_t rank;
};

struct map_members {
    struct map_member *items;
    size_t count;
};

static void drop_members(struct map_members *members)
{
    free(members->items);
}

static void add_member(struct map_members *members, cJSON *node, bool merged)
{
    size_t rank = members->count;
    *PUSH(members->items, members->count) = (struct map_member){node, merged, rank};
}

/* Moves the members of `from`, a map or a list of maps, into `map`. Earlier maps win. */
static bool merge(cJSON *map, cJSON *from, struct map_members *members)
{
    while (cJSON_IsArray(from) && from->child) {
        SCOPED(drop_json) cJSON *last = cJSON_DetachItemViaPointer(from, from->child->prev);
        if (!cJSON_IsObject(last) || !merge(map, last, members))
            return false;
    }
    while (from->child) {
        cJSON *item = cJSON_DetachItemViaPointer(from, from->child);
        cJSON_AddItemToArray(map, item);
        add_member(members, item, true);
    }
    return !cJSON_IsString(from);
}

static int compare_members(const void *left, const void *right)
{
    const struct map_member *a = left, *b = right;
    int order = strcmp(a->node->string, b->node->string);
    if (!order)
        order = b->merged - a->merged;
    return order ? order : ORDER(a->rank, b->rank);
}

static void remove_overridden(struct parsing *parsing, cJSON *map, struct map_members *members)
{
    bool told = false;
    SORT(members->items, members->count, compare_members);
    for (size_t i = 1; i < members->count; i++) {
        const struct map_member *earlier = &members->items[i - 1];
        const char *key = members->items[i].node->string;
        if (!text_is(earlier->node->string, key)) {
            told = false;
            continue;
        }
        if (!earlier->merged && !told)
            list_add(parsing->repeated_keys, key);
        told = !earlier->merged;
        cJSON_Delete(cJSON_DetachItemViaPointer(map, earlier->node));
    }
}

/* Goes to the last event of the node that comes next. */
static bool skip_node(struct parsing *parsing)
{
    int depth = 0;
    do {
        if (!advance(parsing))
            return false;
        yaml_event_type_t type = parsing->event.type;
        depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        if (depth > DEEPEST)
            return refuse(parsing, "nested more than 64 deep");
    } while (depth);
    return true;
}

static bool parse_map(struct parsing *parsing, int depth, cJSON *map)
{
    SCOPED(drop_members) struct map_members members = {0};
    for (;;) {
        SCOPED(drop_json) cJSON *key = NULL;
        SCOPED(drop_json) cJSON *value = NULL;
        if (!advance(parsing))
            return false;
        if (parsing->event.type == YAML_MAPPING_END_EVENT)
            break;
        if (!parse_node(parsing, depth + 1, &key))
            return false;
        if (!cJSON_IsString(key))
            return refuse(parsing, "a key must be text; put it in quotes");
        if (list_has(parsing->skipped_keys, key->valuestring)) {
            if (!skip_node(parsing))
                return false;
            continue;
        }
        if (!advance(parsing) || !parse_node(parsing, depth + 1, &value))
            return false;
        if (!yaml_is_quoted(key) && text_is(key->valuestring, "<<")) {
            if (!merge(map, value, &members))
                return refuse(parsing, "<< must be given a map or a list of maps");
            continue;
        }
        if (!cJSON_AddItemToObject(map, key->valuestring, value))
            out_of_memory();
        add_member(&members, value, false);
        value = NULL;
    }
    remove_overridden(parsing, map, &members);
    return true;
}

static bool parse_list(struct parsing *parsing, int depth, cJSON *list)
{
    while (advance(parsing)) {
        if (parsing->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        cJSON *item = NULL;
        bool parsed = parse_node(parsing, depth + 1, &item);
        cJSON_AddItemToArray(list, item);
        if (!parsed)
            break;
    }
    return false;
}

/* Parses the node that the current event starts. *node is the caller's, also on failure. */
static bool parse_node(struct parsing *parsing, int depth, cJSON **node)
{
    const yaml_event_t *event = &parsing->event;
    size_t weight_before = parsing->weight;
    if (depth > DEEPEST)
        return refuse(parsing, "nested more than 64 deep");
    if (!weigh(parsing, NODE_WEIGHT))
        return false;
    if (event->type == YAML_ALIAS_EVENT)
        return parse_alias(parsing, node);
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *label = is_scalar ? event->data.scalar.anchor
                               : is_map  ? event->data.mapping_start.anchor
                                         : event->data.sequence_start.anchor;
    const char *name = arena_text(&parsing->names, (const char *)label);
    if (!is_scalar)
        *node = json_made(is_map ? cJSON_CreateObject() : cJSON_CreateArray());
    if (!(is_scalar ? parse_scalar(parsing, node)
                    : (is_map ? parse_map : parse_list)(parsing, depth, *node)))
        return false;
    if (!name)
        return true;
    size_t weight = parsing->weight - weight_before;
    if (parsing->anchor_count == MOST_ANCHORS)
        return refuse(parsing, "more than 1000 anchors; use fewer");
    *PUSH(parsing->anchors, parsing->anchor_count) =
        (struct anchor){name, json_made(cJSON_Duplicate(*node, true)), weight};
    return weigh(parsing, weight);
}

static bool parse_stream(struct parsing *parsing, cJSON **root)
{
    while (advance(parsing)) {
        if (parsing->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (parsing->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        SCOPED(drop_json) cJSON *document = NULL;
        if (!advance(parsing) || !parse_node(parsing, 1, &document))
            return false;
        if (cJSON_IsNull(document))
            continue;
        if (*root)
            return refuse(parsing, "a second document; remove the --- before it");
        if (!cJSON_IsObject(document))
            return refuse(parsing, "expected lines of the form key: value");
        *root = document;
        document = NULL;
    }
    return false;
}

/* An author's name in Latin-1 is no reason to refuse a package. */
static char *as_utf8(const char *text, size_t size)
{
    struct buffer result = {0};
    for (size_t at = 0; at < size;) {
        size_t length = utf8_length(text + at, size - at);
        unsigned byte = (unsigned char)text[at];
        if (length)
            buffer_add(&result, text + at, length);
        else if (byte < 0xa0)
            buffer_add_text(&result, "?");
        else
            buffer_format(&result, "%c%c", 0xc0 | byte >> 6, 0x80 | (byte & 0x3f));
        at += GREATER(length, 1);
    }
    return buffer_take(&result);
}

bool yaml_parse(const char *text, cJSON **root, struct list *repeated_keys, struct error *err)
{
    return yaml_parse_without(text, NULL, root, repeated_keys, err);
}

bool yaml_parse_without(const char *text, const char *const *skipped_keys, cJSON **root,
                        struct list *repeated_keys, struct error *err)
{
    if (!library_load(&library, err))
        return false;
    SCOPED(drop_text) char *valid = as_utf8(text, strlen(text));
    SCOPED(drop_parsing)
    struct parsing parsing = {
        .repeated_keys = repeated_keys, .skipped_keys = skipped_keys, .err = err};
    if (!libyaml.parser_initialize(&parsing.parser))
        out_of_memory();
    libyaml.parser_set_input_string(&parsing.parser, (const unsigned char *)valid, strlen(valid));
    if (!parse_stream(&parsing, root))
        return false;
    if (!*root)
        *root = json_made(cJSON_CreateObject());
    return true;
}

const cJSON *yaml_member(const cJSON *map, const char *key)
{
    const cJSON *found = cJSON_IsObject(map) ? cJSON_GetObjectItemCaseSensitive(map, key) : NULL;
    return cJSON_IsNull(found) ? NULL : found;
}

/* A number in decimal digits alone; NULL if `text` is none. 010 stays, as YAML 1.2 has it. */
static char *in_decimal(const char *text)
{
    static const struct {
        const char *prefix, *digits;
        int base;
    } radixes[] = {{"0x", "0123456789abcdefABCDEF", 16}, {"0o", "01234567", 8}, {"0b", "01", 2}};
    const char *start = text + (*text == '-' || *text == '+');
    if (!is_digit(*start) && *start != '.')
        return NULL;
    SCOPED(drop_text) char *bare = text_replace(text, "_", "");
    const char *number = bare + (start - text);
    for (size_t i = 0; i < COUNT_OF(radixes); i++) {
        const char *digits = text_starts(number, radixes[i].prefix) ? number + 2 : "";
        if (!*digits || digits[strspn(digits, radixes[i].digits)])
            continue;
        errno = 0;
        unsigned long long value = strtoull(digits, NULL, radixes[i].base);
        return errno ? NULL : xformat("%s%llu", *text == '-' ? "-" : "", value);
    }
    double ignored = 0;
    return text_to_number(bare, &ignored) ? take_text(&bare) : NULL;
}

bool yaml_to_number(const char *text, double *number)
{
    SCOPED(drop_text) char *decimal = in_decimal(text);
    return decimal && text_to_number(decimal, number);
}

char *yaml_scalar_value(const cJSON *scalar)
{
    char *decimal = yaml_is_quoted(scalar) ? NULL : in_decimal(scalar->valuestring);
    return decimal ? decimal : xstrdup(scalar->valuestring);
}

bool yaml_is_true(const cJSON *node)
{
    return cJSON_IsString(node) &&
           list_has_in_any_case(LIST("true", "yes", "on"), node->valuestring);
}

bool yaml_is_false(const cJSON *node)
{
    return cJSON_IsString(node) &&
           list_has_in_any_case(LIST("false", "no", "off"), node->valuestring);
}

void yaml_add_text(cJSON *map, const char *key, const char *text)
{
    json_made(cJSON_AddStringToObject(map, key, text));
}

cJSON *yaml_add_map(cJSON *list, const char *const *pairs)
{
    cJSON *map = json_made(cJSON_CreateObject());
    cJSON_AddItemToArray(list, map);
    for (; pairs && *pairs; pairs += 2)
        yaml_add_text(map, pairs[0], pairs[1]);
    return map;
}

cJSON *yaml_list_in(cJSON *map, const char *key)
{
    cJSON *list = (cJSON *)yaml_member(map, key);
    return cJSON_IsArray(list) ? list : json_made(cJSON_AddArrayToObject(map, key));
}
