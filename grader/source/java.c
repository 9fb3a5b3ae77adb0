/* Just enough of Java's syntax to name a source file and start it. */
#include "source/java.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/text.h"

#include <ctype.h>

enum { DEEPEST_CLASS = 16 };

static bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

static const char *skip_past(const char *at, const char *end, bool escapes)
{
    while (*at && !text_starts(at, end))
        at += escapes && *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + strlen(end) : at;
}

/* Words and single marks, without comments and literals. */
static void split_tokens(const char *at, struct list *tokens)
{
    while (*(at += strspn(at, BLANKS))) {
        if (text_starts(at, "//")) {
            at = skip_past(at, "\n", false);
        } else if (text_starts(at, "/*")) {
            at = skip_past(at + 2, "*/", false);
        } else if (text_starts(at, "\"\"\"")) {
            at = skip_past(at + 3, "\"\"\"", true);
        } else if (*at == '"' || *at == '\'') {
            at = skip_past(at + 1, *at == '"' ? "\"" : "'", true);
        } else {
            size_t length = 1;
            while (in_word(*at) && in_word(at[length]))
                length++;
            list_take(tokens, xstrndup(at, length));
            at += length;
        }
    }
}

struct reader {
    struct arena *arena;
    struct java_outline outline;
    const char *package;
    int depth;                              /* of braces */
    const char *classes[DEEPEST_CLASS + 1]; /* the class that each open brace belongs to, or NULL */
    const char *declared;                   /* the class whose brace comes next */
    bool is_public, is_static;
    bool is_compact; /* `main` stands outside any class */
    int best_main;
};

static const char *current_class(const struct reader *reader)
{
    return reader->depth <= DEEPEST_CLASS ? reader->classes[reader->depth] : NULL;
}

static void read_package(struct reader *reader, const char *const *token)
{
    SCOPED(buffer_free) struct buffer name = {0};
    for (; !text_is(*token, ";"); token++)
        buffer_add_text(&name, *token);
    reader->package = arena_format(reader->arena, "%s.", buffer_text(&name));
}

static void read_declaration(struct reader *reader, const char *name)
{
    const char *outer = current_class(reader);
    if (!reader->depth && reader->is_public && !reader->outline.public_class)
        reader->outline.public_class = arena_text(reader->arena, name);
    if (!reader->depth || outer)
        reader->declared = outer ? arena_format(reader->arena, "%s$%s", outer, name)
                                 : arena_format(reader->arena, "%s%s", reader->package, name);
}

/* Of several, prefer a static one with arguments, in the public class or else in Main. */
static void read_main(struct reader *reader, bool has_arguments)
{
    const char *class = current_class(reader);
    reader->is_compact = reader->is_compact || !reader->depth;
    if (!class)
        return;
    const char *name = class + strlen(reader->package);
    const char *public_class = reader->outline.public_class;
    int rank = 1 + 8 * (reader->is_static && has_arguments) +
               4 * (public_class && text_is(name, public_class)) + 2 * text_is(name, "Main");
    if (rank > reader->best_main) {
        reader->best_main = rank;
        reader->outline.main_class = class;
    }
}

static void read_mark(struct reader *reader, char mark)
{
    if (mark == '{' && ++reader->depth <= DEEPEST_CLASS)
        reader->classes[reader->depth] = reader->declared;
    if (mark == '}' && reader->depth)
        reader->depth--;
    reader->declared = NULL;
    reader->is_public = reader->is_static = false;
}

struct java_outline java_outline(const char *code, struct arena *arena)
{
    SCOPED(list_free) struct list tokens = {0};
    split_tokens(code, &tokens);
    list_extend(&tokens, LIST(";", ";", ";")); /* so that looking ahead is safe */
    struct reader reader = {.arena = arena, .package = ""};
    for (size_t at = 0; at + 3 < tokens.count; at++) {
        const char *const *token = tokens.items + at;
        reader.is_public = reader.is_public || text_is(*token, "public");
        reader.is_static = reader.is_static || text_is(*token, "static");
        if (strchr("{};", **token))
            read_mark(&reader, **token);
        else if (!reader.depth && text_is(*token, "package") && !*reader.package)
            read_package(&reader, token + 1);
        else if (list_has(LIST("class", "interface", "enum", "record"), *token) &&
                 in_word(*token[1]))
            read_declaration(&reader, token[1]);
        else if (text_is(*token, "void") && text_is(token[1], "main") && *token[2] == '(')
            read_main(&reader, *token[3] != ')');
    }
    if (reader.is_compact) { /* its class takes the file's name, which none inside may have */
        const char *class = list_has(tokens.items, "Main") ? "CompactMain" : "Main";
        return (struct java_outline){.public_class = class, .main_class = class};
    }
    return reader.outline;
}
