/* Reading includes and imports. Naming a file too many does no harm if it does not exist. */
#include "source/imports.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_IMPORTS = 10000, MOST_PACKAGES = 16, LONGEST_STATEMENT = 1000 };

struct reader {
    const struct language *language;
    const char *importer;
    struct tokens tokens;
    struct imports *imports;
};

/* Its paths are each of the stems with each of the endings. */
static void add(const struct reader *reader, struct import import, const char *const *stems,
                const char *const *endings)
{
    struct imports *imports = reader->imports;
    if (imports->count == MOST_IMPORTS)
        return;
    SCOPED(list_free) struct list paths = {0};
    EACH (stem, stems) {
        EACH (ending, **stem && **stem != '/' ? endings : NULL)
            list_take(&paths, xformat("%s%s", *stem, *ending));
    }
    import.name = arena_text(&imports->arena, import.name);
    import.paths = arena_list(&imports->arena, paths.items);
    if (paths.count)
        *ARENA_PUSH(&imports->arena, imports->items, imports->count) = import;
}

/* Whether a module or header of this name comes with the language. */
static bool is_standard_module(const struct language *language, const char *name)
{
    SCOPED(drop_text) char *word = xformat(" %s ", name);
    EACH (line, language->syntax.standard_modules) {
        SCOPED(drop_text) char *words = xformat(" %s ", *line);
        if (strstr(words, word))
            return true;
    }
    return false;
}

char *imports_header_at(const struct language *language, const char *at, bool *quoted)
{
    struct token word = token_next(language, at + (*at == '#'));
    if (*at != '#' || word.starts_line || !token_is(&word, "include"))
        return NULL;
    at = word.text + word.length;
    at += strspn(at, " \t");
    *quoted = *at == '"';
    return *quoted || *at == '<' ? xstrndup(at + 1, strcspn(at + 1, *quoted ? "\"\n" : ">\n"))
                                 : NULL;
}

/* Headers are long, so this keeps no tokens. */
static void read_includes(const struct reader *reader, const char *at)
{
    for (struct token token; (token = token_next(reader->language, at)).length;
         at = token.text + token.length) {
        bool quoted = false;
        SCOPED(drop_text)
        char *name =
            *token.text == '#' ? imports_header_at(reader->language, token.text, &quoted) : NULL;
        if (name)
            add(reader,
                (struct import){name, NULL, quoted, true,
                                !quoted && is_standard_module(reader->language, name)},
                LIST(name), LIST(""));
    }
}

/* Reads "a.b.c" at *at as "a/b/c", and moves past it. It is "" if no word is there. */
static char *read_dotted(const struct tokens *tokens, size_t *at)
{
    struct buffer path = {0};
    for (size_t parts = 0; token_is_word(token_at(tokens, *at)); parts++) {
        const struct token *word = &tokens->items[(*at)++];
        buffer_format(&path, "%s%.*s", parts ? "/" : "", (int)word->length, word->text);
        if (parts == MOST_PACKAGES || !tokens_match(tokens, *at, ".") ||
            !token_is_word(token_at(tokens, *at + 1)))
            break;
        ++*at;
    }
    return buffer_take(&path);
}

/* Importing a.b runs a as well. Each dot before the name but the first is a step up. */
static void add_python_module(const struct reader *reader, size_t dots, const char *module)
{
    SCOPED(buffer_free) struct buffer stem = {0};
    SCOPED(list_free) struct list steps = list_of_pieces(module, "/");
    for (size_t i = 1; i < dots; i++)
        buffer_add_text(&stem, "../");
    bool standard = !dots && steps.count && is_standard_module(reader->language, steps.items[0]);
    EACH (step, steps.items) {
        buffer_add_text(&stem, *step);
        add(reader, (struct import){*step, NULL, dots > 0, !dots, standard}, LIST(stem.bytes),
            LIST("/__init__.py", ".py"));
        buffer_add_text(&stem, "/");
    }
}

static void read_python(const struct reader *reader)
{
    const struct tokens *tokens = &reader->tokens;
    for (size_t at = 0; at < tokens->count; at++) {
        if (!tokens->items[at].starts_statement)
            continue;
        size_t dots = 0;
        bool from = tokens_match(tokens, at, "from");
        for (at += from; from && token_is_any(token_at(tokens, at), LIST(".", "...")); at++)
            dots += tokens->items[at].length;
        SCOPED(drop_text)
        char *package =
            from && !tokens_match(tokens, at, "import") ? read_dotted(tokens, &at) : xstrdup("");
        if (!tokens_match(tokens, at, "import"))
            continue;
        add_python_module(reader, dots, package);
        for (at++; token_at(tokens, at)->kind != TOKEN_END;) {
            if (!token_is_word(&tokens->items[at]) ||
                !token_is_any(&tokens->items[at - 1], LIST("import", ",", "("))) {
                at++;
                continue;
            }
            SCOPED(drop_text) char *name = read_dotted(tokens, &at);
            SCOPED(drop_text) char *module = xformat("%s/%s", package, name);
            add_python_module(reader, dots, module);
        }
    }
}

/* The class of "a/b/Outer/Inner" is the first part with a capital. NULL if there is none. */
static const char *cut_after_class(char *path)
{
    char *class = path;
    while (class && !isupper((unsigned char)*class)) {
        class = strchr(class, '/');
        class = class ? class + 1 : NULL;
    }
    if (class)
        class[strcspn(class, "/")] = '\0';
    return class;
}

/* A class of the same package, or of one that is imported whole, is named without more ado. */
static void add_java_class(const struct reader *reader, const char *name,
                           const struct list *packages)
{
    add(reader, (struct import){name, .from_importer = true, .may_be_standard = true}, LIST(name),
        LIST(".java"));
    EACH (package, packages->items) {
        SCOPED(drop_text) char *stem = path_join(*package, name);
        add(reader, (struct import){name, .from_top = true}, LIST(stem), LIST(".java"));
    }
}

static void read_java(const struct reader *reader)
{
    const struct tokens *tokens = &reader->tokens;
    SCOPED(list_free) struct list packages = {0};
    SCOPED(list_free) struct list settled = {0}; /* declared here, or imported by name */
    SCOPED(list_free) struct list names = {0};
    for (size_t at = 0; at < tokens->count;) {
        const struct token *before = token_at(tokens, at - 1);
        if (!token_is_word(&tokens->items[at]) || token_is(before, ".")) {
            at++;
            continue;
        }
        SCOPED(drop_text) char *path = read_dotted(tokens, &at);
        bool is_standard = text_starts(path, "java/") || text_starts(path, "javax/");
        const char *class = cut_after_class(path);
        if (!class && !is_standard && tokens_match(tokens, at, ". *") &&
            packages.count < MOST_PACKAGES)
            list_add(&packages, path);
        if (class && settled.count < LONGEST_STATEMENT &&
            token_is_any(before, LIST("class", "interface", "enum", "record", "import")))
            list_add(&settled, class);
        if (class == path)
            list_add(&names, class);
        else if (class && !is_standard)
            add(reader, (struct import){class, .from_top = true}, LIST(path), LIST(".java"));
    }
    list_sort(&names, strcmp);
    EACH (name, names.items) {
        if ((!name[1] || !text_is(*name, name[1])) && !list_has(settled.items, *name))
            add_java_class(reader, *name, &packages);
    }
}

static void read_rust(const struct reader *reader)
{
    const struct tokens *tokens = &reader->tokens;
    SCOPED(drop_text) char *own_folder = path_stem(reader->importer);
    for (size_t at = 0; at + 2 < tokens->count; at++) {
        if (!tokens_match(tokens, at, "mod") || !tokens_match(tokens, at + 2, ";"))
            continue;
        SCOPED(drop_text) char *name = token_copy(&tokens->items[at + 1]);
        SCOPED(drop_text) char *inner = path_join(own_folder, name);
        add(reader, (struct import){name, .from_importer = true}, LIST(inner, name),
            LIST(".rs", "/mod.rs"));
    }
}

/* The file may be spelt as the module is, or in lower case. */
static void add_named_module(const struct reader *reader, const char *path)
{
    SCOPED(drop_text) char *lower = xstrdup(path);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    add(reader, (struct import){path_name(path), .from_top = true}, LIST(path, lower),
        reader->language->extensions);
}

/* Any name with a capital may be a module, which needs no import. */
static void read_ocaml(const struct reader *reader)
{
    const struct tokens *tokens = &reader->tokens;
    for (size_t at = 0; at < tokens->count; at++) {
        if (!isupper((unsigned char)*tokens->items[at].text) ||
            !(tokens_match(tokens, at + 1, ".") || tokens_match(tokens, at - 1, "open")))
            continue;
        SCOPED(drop_text) char *name = token_copy(&tokens->items[at]);
        add_named_module(reader, name);
    }
}

/* PHP puts a slash before it, to follow __DIR__. */
static void add_quoted_path(const struct reader *reader, const struct token *string)
{
    SCOPED(drop_text) char *written = token_copy(string);
    const char *path = written + (*written == '/');
    const char *ending = reader->language->extensions[0];
    SCOPED(drop_text) char *index = xformat("/index%s", ending);
    add(reader, (struct import){path_name(path), .from_importer = true}, LIST(path),
        LIST("", ending, index));
}

/* After one of the row's import_words: a path in quotes if there is one, and else names. */
static size_t read_statement(const struct reader *reader, size_t first)
{
    const struct tokens *tokens = &reader->tokens;
    size_t end = first;
    for (; end < first + LONGEST_STATEMENT && token_at(tokens, end)->kind != TOKEN_END; end++) {
        if (end > first && tokens->items[end].starts_line && !tokens_match(tokens, end - 1, ","))
            break;
        if (tokens->items[end].kind == TOKEN_STRING) {
            add_quoted_path(reader, &tokens->items[end]);
            return end;
        }
    }
    for (size_t at = first + tokens_match(tokens, first, "qualified"); at < end; at++) {
        SCOPED(drop_text) char *path = read_dotted(tokens, &at);
        add_named_module(reader, path);
        if (!tokens_match(tokens, at, ","))
            break;
    }
    return end - 1;
}

static void read_after_words(const struct reader *reader)
{
    const struct tokens *tokens = &reader->tokens;
    for (size_t at = 0; at < tokens->count; at++) {
        const struct token *token = &tokens->items[at];
        EACH (word,
              tokens_match(tokens, at - 1, ".") ? NULL : reader->language->syntax.import_words) {
            if (token->length == strlen(*word) &&
                strncasecmp(token->text, *word, token->length) == 0)
                at = read_statement(reader, at + 1);
        }
    }
}

void imports_read(const struct language *language, const char *name, const char *code,
                  struct imports *imports)
{
    static const struct {
        const char *name;
        void (*read)(const struct reader *reader);
    } syntaxes[] = {
        {"python", read_python}, {"java", read_java}, {"rust", read_rust}, {"ocaml", read_ocaml}};
    struct reader reader = {.language = language, .importer = name, .imports = imports};
    if (language->syntax.follows_includes) {
        read_includes(&reader, code);
        return;
    }
    void (*read)(const struct reader *) = read_after_words;
    for (size_t i = 0; language->syntax.imports && i < COUNT_OF(syntaxes); i++) {
        if (text_is(syntaxes[i].name, language->syntax.imports))
            read = syntaxes[i].read;
    }
    tokens_read(language, code, &reader.tokens);
    read(&reader);
    tokens_free(&reader.tokens);
}

void imports_free(struct imports *imports)
{
    arena_free(&imports->arena);
}
