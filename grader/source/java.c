/* Just enough of Java's syntax to name a source file and start it. */
#include "source/java.h"

#include "base/buffer.h"
#include "base/text.h"
#include "source/lexer.h"

enum { DEEPEST_CLASS = 16 };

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

static void read_package(struct reader *reader, const struct tokens *tokens, size_t at)
{
    SCOPED(buffer_free) struct buffer name = {0};
    for (; token_is_word(token_at(tokens, at)); at += 2) {
        buffer_format(&name, "%.*s.", (int)tokens->items[at].length, tokens->items[at].text);
        if (!tokens_match(tokens, at + 1, "."))
            break;
    }
    reader->package = arena_text(reader->arena, buffer_text(&name));
}

static void read_declaration(struct reader *reader, const struct token *token)
{
    SCOPED(drop_text) char *name = token_copy(token);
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

struct java_outline java_outline(const struct language *java, const char *code, struct arena *arena)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    tokens_read(java, code, &tokens);
    struct reader reader = {.arena = arena, .package = ""};
    for (size_t at = 0; at < tokens.count; at++) {
        const struct token *token = &tokens.items[at];
        reader.is_public = reader.is_public || token_is(token, "public");
        reader.is_static = reader.is_static || token_is(token, "static");
        if (token_is_any(token, LIST("{", "}", ";")))
            read_mark(&reader, *token->text);
        else if (!reader.depth && token_is(token, "package") && !*reader.package)
            read_package(&reader, &tokens, at + 1);
        else if (token_is_any(token, LIST("class", "interface", "enum", "record")) &&
                 token_is_word(token_at(&tokens, at + 1)))
            read_declaration(&reader, token + 1);
        else if (tokens_match(&tokens, at, "void main ("))
            read_main(&reader, !tokens_match(&tokens, at + 3, ")"));
    }
    if (reader.is_compact) { /* its class takes the file's name, which none inside may have */
        const char *class = tokens_have(&tokens, "Main") ? "CompactMain" : "Main";
        return (struct java_outline){.public_class = class, .main_class = class};
    }
    return reader.outline;
}
