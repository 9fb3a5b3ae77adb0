/* The tests in a Python file, as unittest and pytest find them, with Gradescope's decorators. */
#include "source/unit/outline.h"

#include "base/text.h"

enum { DEEPEST = 32 };

struct scope {
    size_t indent;
    struct outline_class *class; /* NULL within a function */
};

struct python_reader {
    struct test_outline *outline;
    const struct tokens *tokens;
    struct scope scopes[DEEPEST];
    size_t depth;
    struct outline_function next; /* what the decorators so far say */
    bool is_fixture;
};

static size_t indent_of(const struct python_reader *reader, size_t index)
{
    const char *start = token_at(reader->tokens, index)->text, *first = reader->tokens->items->text;
    const char *line = memrchr(first, '\n', (size_t)(start - first));
    return line ? (size_t)(start - line - 1) : 0;
}

/* The index of the last name in one such as a.b.c. */
static size_t last_of_dotted(const struct python_reader *reader, size_t index)
{
    while (token_is(token_at(reader->tokens, index + 1), ".") && index + 2 < reader->tokens->count)
        index += 2;
    return index;
}

/* The value of a number, or of a name that the file sets to one. */
static bool read_number(const struct python_reader *reader, size_t index, double *number)
{
    const struct token *token = token_at(reader->tokens, index);
    SCOPED(drop_text) char *text = xstrndup(token->text, token->length);
    bool found = text_to_number(text, number);
    for (size_t at = index; !found && token->kind == TOKEN_NAME && at-- > 0;) {
        if (token_is(token_at(reader->tokens, at), text) &&
            token_is(token_at(reader->tokens, at + 1), "="))
            return token_at(reader->tokens, at + 2)->kind == TOKEN_NUMBER &&
                   token_at(reader->tokens, at + 3)->kind == TOKEN_END &&
                   read_number(reader, at + 2, number);
    }
    return found;
}

/* A number, or a quotient or product of two. */
static void read_weight(struct python_reader *reader, size_t open)
{
    size_t length = token_at(reader->tokens, open)->partner - open - 1;
    const struct token *sign = token_at(reader->tokens, open + 2);
    double first = 0, second = 0;
    reader->outline->has_weights = true;
    reader->next.weight = -1;
    if (!read_number(reader, open + 1, &first))
        return;
    if (length == 1)
        reader->next.weight = first;
    else if (length == 3 && token_is_any(sign, LIST("/", "*")) &&
             read_number(reader, open + 3, &second) && second > 0)
        reader->next.weight = token_is(sign, "/") ? first / second : first * second;
}

static void read_decorator(struct python_reader *reader, size_t index)
{
    size_t last = last_of_dotted(reader, index);
    const struct token *name = token_at(reader->tokens, last);
    bool is_called = token_is(token_at(reader->tokens, last + 1), "(");
    if (token_is(name, "skip"))
        reader->next.disabled = true;
    else if (token_is(name, "fixture"))
        reader->is_fixture = true;
    else if (token_is_any(name, LIST("weight", "partial_credit")) && is_called)
        read_weight(reader, last + 1);
    else if (token_is(name, "visibility"))
        reader->next.hidden |=
            !token_is_any(token_at(reader->tokens, last + 2), LIST("'visible'", "\"visible\""));
    else if (token_is(name, "hide_errors"))
        reader->next.hidden = true;
}

static struct outline_class *read_class(struct python_reader *reader, size_t index,
                                        const struct outline_class *outer)
{
    const char *own = outline_text(reader->outline, token_at(reader->tokens, index));
    struct outline_class *class = outline_add_class(
        reader->outline, outer->file,
        *outer->name ? arena_format(&reader->outline->arena, "%s.%s", outer->name, own) : own);
    class->is_plain = outer->is_plain && text_starts(own, "Test");
    class->is_abstract = !outer->is_plain; /* the usual way to hide a base class */
    class->disabled = outer->disabled || reader->next.disabled;
    size_t close = token_at(reader->tokens, index + 1)->partner;
    for (size_t at = index + 2; at < close; at++) {
        if (token_is_any(token_at(reader->tokens, at + 1), LIST(",", ")")))
            list_add(&class->bases, outline_text(reader->outline, token_at(reader->tokens, at)));
    }
    return class;
}

static void read_function(struct python_reader *reader, size_t index, struct outline_class *class)
{
    reader->next.name = outline_text(reader->outline, token_at(reader->tokens, index));
    if (text_is(reader->next.name, "__init__") && *class->name)
        class->is_plain = false;
    if (text_starts(reader->next.name, "test") && !reader->is_fixture)
        outline_add_function(reader->outline, class, reader->next);
}

static void read_line(struct python_reader *reader, size_t index)
{
    size_t indent = indent_of(reader, index);
    while (reader->depth > 1 && reader->scopes[reader->depth - 1].indent >= indent)
        reader->depth--;
    struct outline_class *outer = reader->scopes[reader->depth - 1].class, *inner = NULL;
    index += token_is(token_at(reader->tokens, index), "async");
    const struct token *first = token_at(reader->tokens, index);
    if (token_is(first, "@")) {
        read_decorator(reader, index + 1);
        return;
    }
    if (outer && token_is(first, "class"))
        inner = read_class(reader, index + 1, outer);
    else if (outer && token_is(first, "def"))
        read_function(reader, index + 1, outer);
    if (token_is_any(first, LIST("class", "def")) && reader->depth < DEEPEST)
        reader->scopes[reader->depth++] = (struct scope){indent, inner};
    reader->next = (struct outline_function){0};
    reader->is_fixture = false;
}

void outline_python(const char *file, const struct tokens *tokens, struct test_outline *outline)
{
    struct python_reader reader = {.outline = outline, .tokens = tokens, .depth = 1};
    reader.scopes[0].class = outline_add_class(outline, file, "");
    reader.scopes[0].class->is_plain = true;
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].starts_line && token_at(tokens, i - 1)->kind == TOKEN_END)
            read_line(&reader, i);
    }
}
