/* The language table. */
#include "source/language.h"

#include "base/buffer.h"
#include "base/embed.h"
#include "base/json.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <inttypes.h>
#include <strings.h>

EMBED_FILE(built_in_languages, "grader/source/languages.json");

enum { DEFAULT_COMPILE_SECONDS = 20 };

static struct arena arena;
static struct language *table;
static size_t table_count, built_in_count;

#define FIELD(name, type)                                                                          \
    {                                                                                              \
#name, type, offsetof(struct language, name)                                               \
    }

static const struct row_key {
    const char *key;
    enum { TEXT, WORDS, SWITCH, NUMBER } type;
    size_t offset;
} fields[] = {
    FIELD(id, TEXT),
    FIELD(name, TEXT),
    FIELD(aliases, WORDS),
    FIELD(extensions, WORDS),
    FIELD(inherits, TEXT),
    FIELD(shebang, TEXT),
    FIELD(rare, SWITCH),
    FIELD(install, TEXT),
    FIELD(locate, WORDS),
    FIELD(version, WORDS),
    FIELD(stem, TEXT),
    FIELD(names_files_for_classes, SWITCH),
    FIELD(follows_includes, SWITCH),
    FIELD(main_marks, WORDS),
    FIELD(import_words, WORDS),
    FIELD(compile, WORDS),
    FIELD(flags, WORDS),
    FIELD(sanitizer_flags, WORDS),
    FIELD(more_flags, WORDS),
    FIELD(define_flag, TEXT),
    FIELD(defines_at_run, SWITCH),
    FIELD(imports, TEXT),
    FIELD(retry_if, TEXT),
    FIELD(retry_flags, WORDS),
    FIELD(static_flags, WORDS),
    FIELD(precompiled_header, TEXT),
    FIELD(warm_up, WORDS),
    FIELD(warm_flags, WORDS),
    FIELD(compile_seconds, NUMBER),
    FIELD(quiet_compile, SWITCH),
    FIELD(other_standards, WORDS),
    FIELD(older_standards, WORDS),
    FIELD(dependency_variable, TEXT),
    FIELD(libraries, WORDS),
    FIELD(venv_variable, TEXT),
    FIELD(run, WORDS),
    FIELD(environment, WORDS),
    FIELD(compile_environment, WORDS),
    FIELD(reads, WORDS),
    FIELD(probes_network, SWITCH),
    FIELD(extra_memory_mib, NUMBER),
    FIELD(out_of_memory, WORDS),
    FIELD(exception_signs, WORDS),
    FIELD(crash_signs, WORDS),
    FIELD(self_test, TEXT),
    FIELD(sanitizer_environment, WORDS),
    FIELD(trace_faults, WORDS),
    FIELD(trace_frame, TEXT),
    FIELD(trace_overflow, TEXT),
    FIELD(trace_ends_with_fault, SWITCH),
    FIELD(mutations, WORDS),
    FIELD(keywords, WORDS),
    FIELD(mutations_from, TEXT),
    FIELD(mutation_cost, NUMBER),
    FIELD(indents_blocks, SWITCH),
    FIELD(coverage_flags, WORDS),
    FIELD(coverage, WORDS),
};

static bool read_field(const cJSON *row, const struct row_key *field, struct language *language,
                       struct error *err)
{
    void *value = (char *)language + field->offset;
    switch (field->type) {
    case TEXT:
        return json_text(row, field->key, &arena, value, err);
    case WORDS:
        return json_list(row, field->key, &arena, value, err);
    case SWITCH:
        return json_bool(row, field->key, value, err);
    default:
        return json_number(row, field->key, 0, 100000, value, err);
    }
}

void language_hash(struct hash *hash, const struct language *language)
{
    for (const struct row_key *field = fields; field < fields + COUNT_OF(fields); field++) {
        const void *value = (const char *)language + field->offset;
        if (field->type == TEXT)
            hash_text(hash, *(const char *const *)value);
        else if (field->type == WORDS)
            hash_list(hash, *(const char *const *const *)value);
        else
            hash_number(hash,
                        field->type == SWITCH ? *(const bool *)value : *(const double *)value);
    }
}

static bool check_row(const struct language *language, struct error *err)
{
    if (!list_length(language->run) || !list_length(language->extensions))
        return fail(err, 0, "a new language needs \"run\" and \"extensions\"");
    EACH (extension, language->extensions) {
        if (**extension != '.' || strchr(*extension, '/'))
            return fail(err, 0, "write the extension \"%s\" with its dot, as in \".rb\"",
                        *extension);
    }
    if (list_length(language->other_standards) % 2)
        return fail(err, 0, "\"other_standards\" needs pairs of a pattern and the ids to try");
    EACH (path, language->reads) {
        if (**path != '/')
            return fail(err, 0, "\"reads\" needs absolute paths, not \"%s\"", *path);
    }
    return true;
}

static const struct language *find_id(const char *id)
{
    for (size_t i = 0; id && i < table_count; i++) {
        if (strcasecmp(table[i].id, id) == 0)
            return &table[i];
    }
    return NULL;
}

/* What a row has before its own keys are read: all of its parent's but what names the parent. */
static bool inherit(const cJSON *row, struct language *language, struct error *err)
{
    const char *id = NULL;
    if (!json_text(row, "inherits", &arena, &id, err))
        return false;
    const struct language *parent = find_id(id);
    if (id && !parent)
        return fail(err, 0, "\"inherits\" needs the id of an earlier row, not \"%s\"", id);
    *language = parent ? *parent : (struct language){.compile_seconds = DEFAULT_COMPILE_SECONDS};
    language->name = language->shebang = NULL;
    language->aliases = language->more_flags = NULL;
    return true;
}

static bool read_row(const cJSON *row, struct error *err)
{
    struct language language;
    if (!inherit(row, &language, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!read_field(row, &fields[i], &language, err))
            return false;
    }
    if (!language.name)
        language.name = language.id;
    if (language.more_flags) {
        SCOPED(list_free) struct list flags = {0};
        list_extend(&flags, language.flags);
        list_extend(&flags, language.more_flags);
        language.flags = arena_list(&arena, flags.items);
    }
    *ARENA_PUSH(&arena, table, table_count) = language;
    return check_row(&language, err);
}

static const char *id_of(const cJSON *row)
{
    return cJSON_GetStringValue(json_member(row, "id"));
}

static bool read_rows(const cJSON *rows, struct error *err)
{
    for (const cJSON *row = rows->child; row; row = row->next) {
        if (!read_row(row, err))
            return fail_in(err, "language %s", id_of(row));
    }
    return true;
}

/* A row with a known id changes only the keys that it has. */
static bool lay_row_over(cJSON *rows, const cJSON *own, struct error *err)
{
    const char *keys[COUNT_OF(fields) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        keys[i] = fields[i].key;
    if (!json_only_keys(own, keys, err))
        return false;
    if (!id_of(own) || !*id_of(own))
        return fail(err, 0, "every language needs an \"id\", as a string");

    cJSON *row = rows->child;
    while (row && strcasecmp(id_of(row), id_of(own)) != 0)
        row = row->next;
    if (!row)
        cJSON_AddItemToArray(rows, row = cJSON_CreateObject());
    for (const cJSON *member = own->child; member; member = member->next) {
        if (cJSON_IsNull(member))
            continue;
        cJSON_DeleteItemFromObjectCaseSensitive(row, member->string);
        if (!cJSON_AddItemToObject(row, member->string, cJSON_Duplicate(member, true)))
            out_of_memory();
    }
    return true;
}

static bool lay_table_over(cJSON *rows, const cJSON *root, struct error *err)
{
    const cJSON *own = json_member(root, "languages");
    if (!cJSON_IsArray(own))
        return fail(err, 0, "expected {\"languages\": [{\"id\": ...}, ...]}");
    for (const cJSON *row = own->child; row; row = row->next) {
        if (!lay_row_over(rows, row, err))
            return false;
    }
    return true;
}

static char *default_user_file(void)
{
    const char *settings = getenv("XDG_CONFIG_HOME");
    if (settings && *settings == '/')
        return path_join(settings, "grader/languages.json");
    return place_home() ? path_join(place_home(), ".config/grader/languages.json") : NULL;
}

/* Rows inherit once the user's are laid over them, so a change to cpp reaches cpp17 too. */
bool languages_load(const char *user_file, struct error *err)
{
    table_count = 0;
    SCOPED(drop_json) cJSON *built_in = NULL;
    if (!json_parse(built_in_languages, strlen(built_in_languages), &built_in, err))
        return fail_in(err, "the built-in language table");
    cJSON *rows = cJSON_GetObjectItem(built_in, "languages");
    built_in_count = (size_t)cJSON_GetArraySize(rows);

    SCOPED(drop_text) char *path = user_file ? xstrdup(user_file) : default_user_file();
    if (!user_file && !(path && path_is_file(path)))
        return read_rows(rows, err) || fail_in(err, "the built-in language table");
    SCOPED(drop_json) cJSON *own = NULL;
    return json_load(path, MIB, &own, err) &&
           ((lay_table_over(rows, own, err) && read_rows(rows, err)) || fail_in(err, "%s", path));
}

size_t language_count(void)
{
    return table_count;
}

const struct language *language_at(size_t index)
{
    return &table[index];
}

static const char *find_in_any_case(const char *const *list, const char *text)
{
    EACH (item, list) {
        if (strcasecmp(*item, text) == 0)
            return *item;
    }
    return NULL;
}

bool language_find(const char *id, const struct language **language, struct error *err)
{
    SCOPED(list_free) struct list ids = {0};
    for (size_t i = table_count; i-- > 0;) { /* the user's rows come last, and win */
        *language = &table[i];
        if (strcasecmp(table[i].id, id) == 0 || find_in_any_case(table[i].aliases, id))
            return true;
        list_add(&ids, table[i].id);
    }
    list_sort(&ids, strcmp);
    SCOPED(drop_text) char *known = list_join(ids.items, ", ");
    return fail(err, 0, "unknown language \"%s\"; choose from %s, or add it in languages.json", id,
                known);
}

static const struct language *first_with_extension(size_t from, const char *extension)
{
    for (size_t i = from; i < table_count; i++) { /* first exactly, as .C is not .c */
        if (list_has(table[i].extensions, extension))
            return &table[i];
    }
    for (size_t i = from; i < table_count; i++) {
        if (find_in_any_case(table[i].extensions, extension))
            return &table[i];
    }
    return NULL;
}

const struct language *language_of_file(const char *path)
{
    const struct language *first = first_with_extension(0, path_extension(path));
    const struct language *own =
        first && first->rare ? first_with_extension(built_in_count, path_extension(path)) : NULL;
    return own && !own->inherits ? own : first;
}

const struct language *language_of_shebang(const char *code)
{
    code += text_starts(code, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    if (!text_starts(code, "#!"))
        return NULL;
    SCOPED(drop_text) char *line = xstrndup(code, strcspn(code, "\r\n"));
    for (size_t i = table_count; i-- > 0;) {
        if (table[i].shebang && strstr(line, table[i].shebang))
            return &table[i];
    }
    return NULL;
}

void language_names(const struct language *language, struct list *names)
{
    list_add(names, language->id);
    list_extend(names, language->aliases);
    const struct language *parent = find_id(language->inherits);
    if (parent && text_is(parent->extensions[0], language->extensions[0]))
        language_names(parent, names);
}

const char *language_extension(const struct language *language, const char *path)
{
    const char *extension = path_extension(path);
    return list_has(language->extensions, extension)
               ? extension
               : find_in_any_case(language->extensions, extension);
}

/* One pass, so that a file named like a placeholder stays as it is. */
static char *expand_word(const char *word, const struct placeholders *values)
{
    if (!strchr(word, '{'))
        return xstrdup(word);
    SCOPED(drop_text) char *memory = xformat("%" PRId64, GREATER(values->memory_bytes / MIB, 1));
    SCOPED(drop_text) char *stack = xformat("%" PRId64, values->stack_bytes / KIB);
    const char *const pairs[][2] = {
        {"{program}", values->program}, {"{main}", values->main}, {"{class}", values->main_class},
        {"{memory_mib}", memory},       {"{stack_kib}", stack},
    };
    struct buffer expanded = {0};
    while (*word) {
        size_t i = 0;
        while (i < COUNT_OF(pairs) && !(pairs[i][1] && text_starts(word, pairs[i][0])))
            i++;
        if (i < COUNT_OF(pairs)) {
            buffer_add_text(&expanded, pairs[i][1]);
            word += strlen(pairs[i][0]);
        } else {
            buffer_add(&expanded, word++, 1);
        }
    }
    return buffer_take(&expanded);
}

void language_expand(const char *const *words, const struct placeholders *values,
                     struct list *expanded)
{
    EACH (word, words) {
        if (text_is(*word, "{flags}"))
            list_extend(expanded, values->flags);
        else if (text_is(*word, "{sources}"))
            list_extend(expanded, values->sources);
        else
            list_take(expanded, expand_word(*word, values));
    }
}
