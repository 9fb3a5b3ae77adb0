/* Strings, numbers written as text, and making arbitrary bytes safe to show. */
#pragma once

#include "base/memory.h"

#include <locale.h>
#include <string.h>

#define BLANKS " \t\n\v\f\r"
#define DIGITS "0123456789"
#define UTF8_BOM "\xef\xbb\xbf"

static inline bool text_is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* ASCII white space, whatever the locale. */
static inline bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* An ASCII letter or digit, or "_". */
bool is_word_char(char c);

/* Whether a byte of UTF-8 is not the first of its character. */
static inline bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
/* Whether `word` occurs with no letter, digit or "_" on either side. */
bool text_has_word(const char *text, const char *word);
/* Whether one of `parts` occurs, in any letter case. */
bool text_mentions(const char *text, const char *const *parts);
size_t text_count(const char *text, char c);
/* The number, from 1, of the line that holds this place in the text. */
size_t text_line_at(const char *text, const char *place);
/* Cuts blanks from both ends in place and returns the new start. */
char *text_trim(char *text);
NEVER_NULL char *text_replace(const char *text, const char *from, const char *to);

/* A total order that ignores case first and puts "2" before "10". */
int text_natural_order(const char *a, const char *b);

/* The whole of `text` as a finite decimal number: no hex, inf or nan. */
bool text_to_number(const char *text, double *number);
bool text_to_integer(const char *text, int64_t *number);

/* The length of the valid UTF-8 character at the start of `bytes`, or 0. */
size_t utf8_length(const char *bytes, size_t length);
/* For uselocale(). Where C.UTF-8 is missing it is 0, which leaves the locale as it is. */
locale_t text_utf8_locale(void);

/*
 * Valid UTF-8 that a terminal shows as text: newlines and tabs stay; other control characters,
 * direction overrides and invalid bytes become \xNN. Applying it twice changes nothing more.
 */
NEVER_NULL char *text_printable(const char *bytes, size_t length);
/* As text_printable() for the first `limit` bytes, with "..." where something was cut. */
NEVER_NULL char *text_excerpt(const char *bytes, size_t length, size_t limit);
/* As text_excerpt(), and characters that look like nothing or like a space become \uNNNN. */
NEVER_NULL char *text_visible(const char *bytes, size_t length, size_t limit);
/*
 * If two texts first differ in a character of ASCII against one that is not, which may look the
 * same, a warning such as " (U+0063 against U+0441)"; else "".
 */
NEVER_NULL char *text_lookalikes(const char *a, const char *b);
/* One word for a POSIX shell, quoted only where needed. */
NEVER_NULL char *text_shell_word(const char *text);
