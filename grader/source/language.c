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

#define KEY(key, member, type)                                                                     \
    {                                                                                              \
        key, type, offsetof(struct language, member)                                               \
    }
#define FIELD(name, type) KEY(#name, name, type)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): offsetof takes no brackets around a member */
#define PART(part, name, type) KEY(#name, part.name, type)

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
    FIELD(headers, WORDS),
    PART(syntax, comments, WORDS),
    PART(syntax, strings, WORDS),
    PART(syntax, raw_strings, WORDS),
    PART(syntax, standard_modules, WORDS),
    PART(syntax, process_calls, WORDS),
    PART(syntax, stem, TEXT),
    PART(syntax, names_files_for_classes, SWITCH),
    PART(syntax, follows_includes, SWITCH),
    PART(syntax, main_marks, WORDS),
    PART(syntax, import_words, WORDS),
    PART(syntax, include_folders, WORDS),
    PART(syntax, imports, TEXT),
    PART(syntax, keywords, WORDS),
    PART(syntax, indents_blocks, SWITCH),
    PART(tools, install, TEXT),
    PART(tools, locate, WORDS),
    PART(tools, version, WORDS),
    PART(tools, libraries, WORDS),
    PART(tools, venv_variable, TEXT),
    PART(tools, environment, WORDS),
    PART(tools, reads, WORDS),
    PART(tools, uses_cargo, SWITCH),
    PART(build, script, WORDS),
    PART(tools, self_test, TEXT),
    PART(build, compile, WORDS),
    PART(build, flags, WORDS),
    PART(build, more_flags, WORDS),
    PART(build, define_flag, TEXT),
    PART(build, defines_at_run, SWITCH),
    PART(build, retry_if, TEXT),
    PART(build, retry_flags, WORDS),
    PART(build, static_flags, WORDS),
    PART(build, precompiled_header, TEXT),
    PART(build, warm_up, WORDS),
    PART(build, warm_flags, WORDS),
    PART(build, compile_seconds, NUMBER),
    PART(build, quiet_compile, SWITCH),
    PART(build, other_standards, WORDS),
    PART(build, older_standards, WORDS),
    PART(build, dependency_variable, TEXT),
    PART(build, compile_environment, WORDS),
    PART(runtime, run, WORDS),
    PART(runtime, probes_network, SWITCH),
    PART(runtime, starts_warm, SWITCH),
    PART(runtime, extra_memory_mib, NUMBER),
    PART(runtime, out_of_memory, WORDS),
    PART(runtime, exception_signs, WORDS),
    PART(runtime, crash_signs, WORDS),
    PART(debug, sanitizer_flags, WORDS),
    PART(debug, sanitizer_environment, WORDS),
    PART(debug, trace_faults, WORDS),
    PART(debug, trace_frame, TEXT),
    PART(debug, trace_overflow, TEXT),
    PART(debug, trace_ends_with_fault, SWITCH),
    PART(harden, mutations, WORDS),
    PART(harden, mutations_from, TEXT),
    PART(harden, mutation_cost, NUMBER),
    PART(harden, combined_flags, WORDS),
    PART(harden, light_flags, WORDS),
    PART(harden, coverage_flags, WORDS),
    PART(harden, coverage, WORDS),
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
    EACH_IN (field, fields, COUNT_OF(fields)) {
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

static bool are_pairs(const char *const *marks)
{
    return list_length(marks) % 2 == 0 && !list_has(marks, "");
}

static bool check_row(const struct language *language, struct error *err)
{
    if (!list_length(language->runtime.run) || !list_length(language->extensions))
        return fail(err, 0, "a new language needs \"run\" and \"extensions\"");
    EACH (extension, language->extensions) {
        if (**extension != '.' || strchr(*extension, '/'))
            return fail(err, 0, "write the extension \"%s\" with its dot, as in \".rb\"",
                        *extension);
    }
    if (list_length(language->build.other_standards) % 2)
        return fail(err, 0, "\"other_standards\" needs pairs of a pattern and the ids to try");
    const struct language_syntax *syntax = &language->syntax;
    if (!are_pairs(syntax->comments) || !are_pairs(syntax->strings) ||
        !are_pairs(syntax->raw_strings))
        return fail(err, 0,
                    "\"comments\", \"strings\" and \"raw_strings\" need pairs of what opens one "
                    "and what closes it");
    EACH (path, language->tools.reads) {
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
    *language =
        parent ? *parent : (struct language){.build.compile_seconds = DEFAULT_COMPILE_SECONDS};
    language->name = language->shebang = NULL;
    language->aliases = language->build.more_flags = NULL;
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
    if (language.build.more_flags) {
        SCOPED(list_free) struct list flags = {0};
        list_extend(&flags, language.build.flags);
        list_extend(&flags, language.build.more_flags);
        language.build.flags = arena_list(&arena, flags.items);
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
    EACH_ITEM (row, rows) {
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
    EACH_ITEM (member, own) {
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
    EACH_ITEM (row, own) {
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
static bool load_with(const char *path, struct error *err)
{
    table_count = 0;
    SCOPED(drop_json) cJSON *built_in = NULL;
    if (!json_parse(built_in_languages, strlen(built_in_languages), &built_in, err))
        return fail_in(err, "the built-in language table");
    cJSON *rows = cJSON_GetObjectItem(built_in, "languages");
    built_in_count = (size_t)cJSON_GetArraySize(rows);
    if (!path)
        return read_rows(rows, err) || fail_in(err, "the built-in language table");
    SCOPED(drop_json) cJSON *own = NULL;
    return json_load(path, MIB, &own, err) &&
           ((lay_table_over(rows, own, err) && read_rows(rows, err)) || fail_in(err, "%s", path));
}

bool languages_load(const char *user_file, struct error *err)
{
    SCOPED(drop_text) char *path = user_file ? xstrdup(user_file) : default_user_file();
    return load_with(user_file || (path && path_is_file(path)) ? path : NULL, err);
}

size_t language_count(void)
{
    struct error ignored; /* the built-in table is sound */
    if (!table_count)
        load_with(NULL, &ignored);
    return table_count;
}

const struct language *language_at(size_t index)
{
    return &table[index];
}

const struct language *language_named(const char *id)
{
    for (size_t i = language_count(); id && i-- > 0;) { /* the user's rows come last, and win */
        if (strcasecmp(table[i].id, id) == 0 || list_has_in_any_case(table[i].aliases, id))
            return &table[i];
    }
    return NULL;
}

bool language_find(const char *id, const struct language **language, struct error *err)
{
    if ((*language = language_named(id)))
        return true;
    SCOPED(list_free) struct list ids = {0};
    EACH_IN (row, table, table_count)
        list_add(&ids, row->id);
    list_sort(&ids, strcmp);
    SCOPED(drop_text) char *known = list_join(ids.items, ", ");
    return fail(err, 0, "unknown language \"%s\"; choose from %s, or add it in languages.json", id,
                known);
}

/* A new language of the user's takes its extensions over; a variant of another does not. */
static const struct language *with_extension(const char *extension, bool exactly)
{
    const struct language *first = NULL;
    for (size_t i = 0; i < language_count(); i++) {
        if (exactly ? !list_has(table[i].extensions, extension)
                    : !list_has_in_any_case(table[i].extensions, extension))
            continue;
        if (i >= built_in_count && !table[i].inherits)
            return &table[i];
        first = first ? first : &table[i];
    }
    return first;
}

const struct language *language_of_file(const char *path)
{
    const struct language *exact = with_extension(path_extension(path), true); /* .C is not .c */
    return exact ? exact : with_extension(path_extension(path), false);
}

const struct language *language_of_header(const char *path)
{
    for (size_t i = 0; i < language_count(); i++) {
        if (list_has_in_any_case(table[i].headers, path_extension(path)))
            return &table[i];
    }
    return NULL;
}

bool language_is_code(const char *path)
{
    const struct language *source = language_of_file(path), *header = language_of_header(path);
    return source || header;
}

const struct language *language_of_shebang(const char *code)
{
    code += text_starts(code, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    if (!text_starts(code, "#!"))
        return NULL;
    SCOPED(drop_text) char *line = xstrndup(code, strcspn(code, "\r\n"));
    for (size_t i = language_count(); i-- > 0;) {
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
    const char *const *endings = language->extensions;
    const char *const *own =
        row_named(endings, list_length(endings), sizeof *endings, path_extension(path));
    return own ? *own : NULL;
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
