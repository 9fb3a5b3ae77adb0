/* GitHub Classroom's comparisons: of both texts trimmed at their two ends, and otherwise exact. */
#include "check/rules.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>

static void add_trimmed(struct buffer *text, struct piece piece, bool keeps_cr)
{
    piece = piece_trim(piece);
    while (piece.at < piece.end) {
        const char *cr = keeps_cr ? NULL : memmem(piece.at, piece_length(piece), "\r\n", 2);
        buffer_add(text, piece.at, (size_t)((cr ? cr : piece.end) - piece.at));
        piece.at = cr ? cr + 1 : piece.end;
    }
}

static struct piece piece_of(const struct buffer *text)
{
    return (struct piece){buffer_text(text), buffer_text(text) + text->length};
}

/* The rest of the line from `at` on, or the last of it before. */
static char *show_line_at(struct piece whole, const char *at)
{
    enum { LEAD = 20 };
    const char *start = at, *end = memchr(at, '\n', (size_t)(whole.end - at));
    while (start > whole.at && start[-1] != '\n' && at - start < LEAD)
        start--;
    return piece_show((struct piece){start, end ? end : whole.end},
                      end ? "an empty line" : "the end of the output");
}

char *compare_first_difference(struct piece found, struct piece expected)
{
    size_t same = 0, line = 1;
    for (; same < LESSER(piece_length(found), piece_length(expected)) &&
           found.at[same] == expected.at[same];
         same++)
        line += found.at[same] == '\n';
    /* Where one text ends with a line, the other's next line is what differs. */
    bool found_goes_on =
        same == piece_length(expected) && same < piece_length(found) && found.at[same] == '\n';
    bool answer_goes_on =
        same == piece_length(found) && same < piece_length(expected) && expected.at[same] == '\n';
    SCOPED(drop_text)
    char *got = answer_goes_on ? xstrdup("the end of the output")
                               : show_line_at(found, found.at + same + found_goes_on);
    SCOPED(drop_text)
    char *wanted = found_goes_on ? xstrdup("the end of the output")
                                 : show_line_at(expected, expected.at + same + answer_goes_on);
    return xformat("line %zu: expected %s, found %s", line + (found_goes_on || answer_goes_on),
                   wanted, got);
}

void compare_classroom_text(struct sides *sides)
{
    SCOPED(buffer_free) struct buffer found = {0};
    SCOPED(buffer_free) struct buffer expected = {0};
    add_trimmed(&found, sides->found.rest, sides->rules->exact_space);
    add_trimmed(&expected, sides->expected.rest, false);
    bool is_inside =
        memmem(buffer_text(&found), found.length, buffer_text(&expected), expected.length);
    if (is_inside &&
        (sides->rules->mode == COMPARE_CLASSROOM_INCLUDED || found.length == expected.length))
        return;
    if (sides->rules->mode == COMPARE_CLASSROOM_EXACT) {
        sides->difference->message =
            compare_first_difference(piece_of(&found), piece_of(&expected));
        return;
    }
    SCOPED(drop_text) char *shown = show_line_at(piece_of(&expected), buffer_text(&expected));
    sides->difference->message = xformat(
        "the output does not include the %s %s",
        memchr(buffer_text(&expected), '\n', expected.length) ? "lines from" : "text", shown);
}

/* A JavaScript pattern as PCRE2 has to be given it. */
static char *from_javascript(const char *source)
{
    struct buffer pattern = {0};
    bool in_class = false;
    for (const char *at = source; *at; at++) {
        if (text_starts(at, "\\u") && strspn(at + 2, DIGITS "abcdefABCDEF") >= 4) {
            buffer_format(&pattern, "\\x{%.4s}", at + 2);
            at += 5;
        } else if (*at == '\\' && at[1]) {
            at++; /* before any other letter, a backslash means nothing */
            bool is_idle = isalpha((unsigned char)*at) && !strchr("bBcdDfknrsStvwWx", *at);
            buffer_format(&pattern, "%s%c", is_idle ? "" : "\\", *at);
        } else if (!in_class && text_starts(at, "[^]")) {
            buffer_add_text(&pattern, "[\\s\\S]");
            at += 2;
        } else if (in_class ? *at == '[' : *at == '.' || *at == '$') {
            buffer_add_text(&pattern, in_class ? "\\[" : *at == '.' ? "[^\\n\\r]" : "\\z");
        } else {
            in_class = in_class ? *at != ']' : *at == '[';
            buffer_add(&pattern, at, 1);
        }
    }
    return buffer_take(&pattern);
}

void compare_classroom_pattern(struct sides *sides)
{
    SCOPED(buffer_free) struct buffer found = {0};
    SCOPED(drop_text)
    char *source = xstrndup(sides->expected.rest.at, piece_length(sides->expected.rest));
    SCOPED(drop_text) char *pattern = from_javascript(source);
    add_trimmed(&found, sides->found.rest, sides->rules->exact_space);
    if (compare_search(sides, pattern, piece_of(&found)) || sides->failed)
        return;
    SCOPED(drop_text) char *shown = piece_show(sides->expected.rest, "");
    sides->difference->message = xformat("the pattern %s is not found in the output", shown);
}
