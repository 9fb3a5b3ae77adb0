/* Telling Python 2 by its tokens. */
#include "package/python2.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "package/reader.h"
#include "source/lexer.h"

static const char *const old_names[] = {"raw_input", "xrange",  "iteritems", "itervalues",
                                        "iterkeys",  "has_key", NULL};

static bool is_print_statement(const struct token *token)
{
    const struct token *next = token + 1;
    if (!token_is_any(token, LIST("print", "exec")) ||
        !(token->starts_statement || token_is(token - 1, ":")))
        return false;
    return next->kind == TOKEN_NAME || next->kind == TOKEN_NUMBER || next->kind == TOKEN_STRING ||
           token_is_any(next, LIST(">>", "[", "-", "not"));
}

/* A program that is written for both versions asks which it is, or defines the old names. */
static bool suits_both(const struct token *token)
{
    if (token_is_any(token, LIST("def", "as", "class")))
        return token_is_any(token + 1, old_names);
    return token_is_any(token, LIST("version_info", "NameError", "ImportError", "six")) ||
           (token_is_any(token, old_names) && token_is(token + 1, "="));
}

static bool uses_old_name(const struct token *token)
{
    return (token_is_any(token, old_names) && token_is(token + 1, "(")) ||
           token_is_any(token, LIST("cStringIO", "izip"));
}

bool python2_is_evident(const char *path)
{
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(tokens_free) struct tokens tokens = {0};
    struct error ignored; /* building it reports this */
    if (!text_ends(path, ".py") || !clean_text_read(path, LARGEST_MANIFEST, &text, &ignored))
        return false;
    tokens_read(language_named("python3"), buffer_text(&text), &tokens);
    bool old = false, both = false;
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        if (is_print_statement(&tokens.items[i]))
            return true;
        old |= uses_old_name(&tokens.items[i]) ||
               (i + 2 < tokens.count && token_is(&tokens.items[i], "sys") &&
                token_is(&tokens.items[i + 2], "maxint"));
        both |= suits_both(&tokens.items[i]);
    }
    return old && !both;
}
