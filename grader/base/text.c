/* Strings, numbers written as text, and making arbitrary bytes safe to show. */
#include "base/text.h"

#include "base/buffer.h"
#include "base/list.h"

#include <ctype.h>
#include <math.h>
#include <pthread.h>

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t wanted = strlen(suffix);
    return length >= wanted && text_is(text + length - wanted, suffix);
}

bool is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool text_has_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; length && (at = strstr(at, word)); at++) {
        if ((at == text || !is_word_char(at[-1])) && !is_word_char(at[length]))
            return true;
    }
    return false;
}

bool text_mentions(const char *text, const char *const *parts)
{
    EACH (part, parts) {
        if (strcasestr(text, *part))
            return true;
    }
    return false;
}

size_t text_count(const char *text, char c)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == c;
    return count;
}

size_t text_line_at(const char *text, const char *place)
{
    size_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

char *text_trim(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t end = strlen(text); end && is_blank(text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

char *text_replace(const char *text, const char *from, const char *to)
{
    struct buffer result = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        buffer_add(&result, text, (size_t)(found - text));
        buffer_add_text(&result, to);
    }
    buffer_add_text(&result, text);
    return buffer_take(&result);
}

/* Compares two runs of digits by value and steps over them. */
static int order_digits(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t a_length = strspn(*a, DIGITS);
    size_t b_length = strspn(*b, DIGITS);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    int order = strncmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

int text_natural_order(const char *a, const char *b)
{
    const char *left = a;
    const char *right = b;
    while (*left && *right) {
        int order = is_digit(*left) && is_digit(*right)
                        ? order_digits(&left, &right)
                        : tolower((unsigned char)*left++) - tolower((unsigned char)*right++);
        if (order)
            return order;
    }
    if (*left || *right)
        return *left ? 1 : -1;
    return strcmp(a, b);
}

static const char *after_sign(const char *text)
{
    return text + (*text == '+' || *text == '-');
}

bool text_to_number(const char *text, double *number)
{
    const char *at = after_sign(text);
    size_t digits = strspn(at, DIGITS);
    at += digits;
    if (*at == '.') {
        size_t fraction = strspn(++at, DIGITS);
        digits += fraction;
        at += fraction;
    }
    if (!digits)
        return false;
    if (*at == 'e' || *at == 'E') {
        at = after_sign(at + 1);
        if (!is_digit(*at))
            return false;
        at += strspn(at, DIGITS);
    }
    if (*at)
        return false;
    *number = strtod(text, NULL);
    return isfinite(*number);
}

bool text_to_integer(const char *text, int64_t *number)
{
    if (!is_digit(*after_sign(text)))
        return false;
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return !errno && !*end;
}

/* Returns the character's length, or 0 for overlong forms, surrogates and broken sequences. */
static size_t utf8_decode(const char *bytes, size_t length, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!length)
        return 0;
    unsigned char lead = (unsigned char)bytes[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    size_t size = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
    if (!size || size > length)
        return 0;
    *code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!continues_character(bytes[i]))
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[size] || *code > 0x10ffff || surrogate ? 0 : size;
}

size_t utf8_length(const char *bytes, size_t length)
{
    uint32_t code = 0;
    return utf8_decode(bytes, length, &code);
}

static locale_t utf8_locale;

static void load_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t text_utf8_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8_locale);
    return utf8_locale;
}

static bool shows_as_text(uint32_t code)
{
    bool control = (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !control && !reorders && code != 0xfffe && code != 0xffff;
}

char *text_excerpt(const char *bytes, size_t length, size_t limit)
{
    struct buffer shown = {0};
    size_t at = 0;
    while (at < length && at < limit) {
        uint32_t code = 0;
        size_t size = utf8_decode(bytes + at, length - at, &code);
        if (size && shows_as_text(code)) {
            buffer_add(&shown, bytes + at, size);
            at += size;
        } else {
            buffer_format(&shown, "\\x%02x", (unsigned char)bytes[at++]);
        }
    }
    if (at < length)
        buffer_add_text(&shown, "...");
    return buffer_take(&shown);
}

static bool is_invisible(uint32_t code)
{
    /* Spaces, joiners, fillers, selectors and tags; and accents, which hide in their letters. */
    static const uint32_t ranges[][2] = {
        {0xa0, 0xa0},     {0xad, 0xad},     {0x300, 0x36f},    {0x61c, 0x61c},   {0x115f, 0x1160},
        {0x1680, 0x1680}, {0x180b, 0x180e}, {0x2000, 0x200f},  {0x2028, 0x202f}, {0x205f, 0x206f},
        {0x2800, 0x2800}, {0x3000, 0x3000}, {0x3099, 0x309a},  {0x3164, 0x3164}, {0xfe00, 0xfe0f},
        {0xfeff, 0xfeff}, {0xffa0, 0xffa0}, {0xe0000, 0xe01ef}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (code >= ranges[i][0] && code <= ranges[i][1])
            return true;
    }
    return false;
}

char *text_visible(const char *bytes, size_t length, size_t limit)
{
    SCOPED(drop_text) char *printable = text_excerpt(bytes, length, limit);
    struct buffer shown = {0};
    for (const char *at = printable; *at;) {
        uint32_t code = 0;
        size_t size = utf8_decode(at, strnlen(at, 4), &code);
        if (is_invisible(code))
            buffer_format(&shown, code > 0xffff ? "\\U%08x" : "\\u%04x", code);
        else
            buffer_add(&shown, at, size);
        at += size;
    }
    return buffer_take(&shown);
}

char *text_lookalikes(const char *a, const char *b)
{
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    uint32_t left = 0, right = 0;
    bool whole = a[same] && b[same] && utf8_decode(a + same, strnlen(a + same, 4), &left) &&
                 utf8_decode(b + same, strnlen(b + same, 4), &right);
    bool alike = whole && (left < 0x80) != (right < 0x80) && !is_invisible(GREATER(left, right));
    return alike ? xformat(" (U+%04X against U+%04X)", left, right) : xstrdup("");
}

char *text_printable(const char *bytes, size_t length)
{
    return text_excerpt(bytes, length, length);
}

char *text_shell_word(const char *text)
{
    bool plain = *text != '\0';
    for (const char *at = text; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("_-+./:,@", *at));
    if (plain)
        return xstrdup(text);
    SCOPED(drop_text) char *inner = text_replace(text, "'", "'\\''");
    return xformat("'%s'", inner);
}
