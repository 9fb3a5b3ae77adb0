/* The tests in a Java file, as JUnit 3, 4 and 5 find them. */
#include "source/unit/outline.h"

#include "base/buffer.h"
#include "base/text.h"

enum { DEEPEST = 32 };

/* What stands before a member's name. */
struct modifiers {
    bool is_test, disabled, is_nested, is_abstract, is_static, is_public, is_private;
};

struct java_reader {
    struct test_outline *outline;
    const struct tokens *tokens;
    const char *file, *package;
};

/* These return the index of the last token that they have read. */
static size_t read_package(struct java_reader *reader, size_t at)
{
    SCOPED(buffer_free) struct buffer name = {0};
    for (; at < reader->tokens->count && !token_is(token_at(reader->tokens, at), ";"); at++)
        buffer_add(&name, token_at(reader->tokens, at)->text, token_at(reader->tokens, at)->length);
    reader->package = arena_format(&reader->outline->arena, "%s.", buffer_text(&name));
    return at;
}

static size_t read_annotation(const struct java_reader *reader, size_t at,
                              struct modifiers *modifiers)
{
    while (token_is(token_at(reader->tokens, at + 1), ".") && at + 2 < reader->tokens->count)
        at += 2;
    const struct token *name = token_at(reader->tokens, at),
                       *next = token_at(reader->tokens, at + 1);
    modifiers->is_test |= token_is_any(name, LIST("Test", "ParameterizedTest", "RepeatedTest",
                                                  "TestFactory", "TestTemplate", "Theory"));
    modifiers->disabled |= token_is_any(name, LIST("Disabled", "Ignore"));
    modifiers->is_nested |= token_is(name, "Nested");
    return token_is(next, "(") ? GREATER(next->partner, at) : at;
}

static void read_members(struct java_reader *reader, size_t from, size_t to,
                         struct outline_class *class, int depth);

static size_t read_class(struct java_reader *reader, size_t at, struct modifiers modifiers,
                         const struct outline_class *outer, int depth)
{
    struct test_outline *outline = reader->outline;
    const char *own = outline_text(outline, token_at(reader->tokens, at + 1));
    struct outline_class *class =
        outline_add_class(outline, reader->file,
                          outer ? arena_format(&outline->arena, "%s$%s", outer->name, own)
                                : arena_format(&outline->arena, "%s%s", reader->package, own));
    class->is_plain = true;
    class->is_abstract =
        modifiers.is_abstract || modifiers.is_private ||
        token_is(token_at(reader->tokens, at), "interface") ||
        (outer && !modifiers.is_static && (!modifiers.is_nested || outer->is_abstract));
    class->disabled = modifiers.disabled || (outer && outer->disabled && modifiers.is_nested);
    long angles = 0;
    for (at += 2; at < reader->tokens->count && !token_is(token_at(reader->tokens, at), "{");
         at++) {
        const struct token *token = token_at(reader->tokens, at);
        if (*token->text == '<' || *token->text == '>')
            angles += *token->text == '<' ? 1 : -(long)token->length;
        else if (!angles && token->kind == TOKEN_NAME)
            list_add(&class->bases, outline_text(outline, token));
    }
    size_t close = GREATER(token_at(reader->tokens, at)->partner, at);
    if (depth < DEEPEST)
        read_members(reader, at + 1, close, class, depth + 1);
    return close;
}

static void read_method(const struct java_reader *reader, size_t at, struct modifiers modifiers,
                        struct outline_class *class)
{
    const char *name = outline_text(reader->outline, token_at(reader->tokens, at));
    bool is_named_test = modifiers.is_public && text_starts(name, "test") &&
                         token_is(token_at(reader->tokens, at - 1), "void") &&
                         token_is(token_at(reader->tokens, at + 2), ")");
    if ((modifiers.is_test || is_named_test) && !modifiers.is_private && !modifiers.is_static)
        outline_add_function(reader->outline, class,
                             (struct outline_function){.name = name,
                                                       .disabled = modifiers.disabled,
                                                       .needs_test_case = !modifiers.is_test});
}

static void read_members(struct java_reader *reader, size_t from, size_t to,
                         struct outline_class *class, int depth)
{
    struct modifiers modifiers = {0};
    for (size_t at = from; at < to; at++) {
        const struct token *token = token_at(reader->tokens, at);
        bool after_dot = at && token_is(token - 1, ".");
        modifiers.is_abstract |= token_is(token, "abstract");
        modifiers.is_static |= token_is(token, "static");
        modifiers.is_public |= token_is(token, "public");
        modifiers.is_private |= token_is(token, "private");
        if (token_is(token, "@"))
            at = read_annotation(reader, at + 1, &modifiers);
        else if (!class && token_is(token, "package"))
            at = read_package(reader, at + 1);
        else if (token_is_any(token, LIST("class", "interface")) && !after_dot)
            at = read_class(reader, at, modifiers, class, depth);
        else if (class && token->kind == TOKEN_NAME &&
                 token_is(token_at(reader->tokens, at + 1), "("))
            read_method(reader, at, modifiers, class);
        else
            at = GREATER(token->partner, at);
        if (token_is_any(token_at(reader->tokens, at), LIST(";", "}")))
            modifiers = (struct modifiers){0};
    }
}

void outline_junit(const char *file, const struct tokens *tokens, struct test_outline *outline)
{
    struct java_reader reader = {.outline = outline, .tokens = tokens, .file = file, .package = ""};
    read_members(&reader, 0, tokens->count, NULL, 0);
}
