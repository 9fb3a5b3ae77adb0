/* Telling which problem a file is named for. */
#include "class/names.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

static const char separators[] = " _-.";

/* Adds a character beyond ASCII in lower case, and as plain letters where the C library can. */
static void add_plain(struct buffer *loose, const char *bytes, size_t length, iconv_t to_ascii)
{
    wchar_t code = 0;
    char lower[MB_LEN_MAX];
    if (mbrtowc(&code, bytes, length, &(mbstate_t){0}) != length) {
        buffer_add(loose, bytes, length);
        return;
    }
    if (wcwidth(code) == 0)
        return; /* macOS writes an accent as a character of its own */
    length = wcrtomb(lower, (wchar_t)towlower((wint_t)code), &(mbstate_t){0});
    char ascii[16] = "";
    char *from = lower;
    char *to = ascii;
    size_t left = length;
    size_t room = sizeof ascii - 1;
    if ((intptr_t)to_ascii == -1 || iconv(to_ascii, &from, &left, &to, &room) == (size_t)-1 ||
        strchr(ascii, '?')) {
        buffer_add(loose, lower, length);
        return;
    }
    for (const char *at = ascii; *at; at++) {
        if (isalnum((unsigned char)*at))
            buffer_format(loose, "%c", tolower((unsigned char)*at));
    }
}

static char *loosen(const char *name)
{
    locale_t utf8 = text_utf8_locale();
    locale_t previous = uselocale(utf8);
    iconv_t to_ascii = iconv_open("ASCII//TRANSLIT", "UTF-8");
    struct buffer loose = {0};
    for (const char *at = name; *at;) {
        size_t length = GREATER(utf8_length(at, strnlen(at, 4)), 1);
        if (length > 1)
            add_plain(&loose, at, length, to_ascii);
        else if (!strchr(" _-.'", *at))
            buffer_format(&loose, "%c", tolower((unsigned char)*at));
        at += length;
    }
    if ((intptr_t)to_ascii != -1)
        iconv_close(to_ascii);
    uselocale(previous);
    return buffer_take(&loose);
}

void names_add(struct names *names, const char *id)
{
    list_add(&names->ids, id);
    list_take(&names->loose, loosen(id));
}

void names_free(struct names *names)
{
    list_free(&names->ids);
    list_free(&names->loose);
}

static size_t count_equal(const struct list *list, const char *text,
                          int (*compare)(const char *, const char *), size_t *index)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (compare(list->items[i], text) == 0) {
            *index = i;
            count++;
        }
    }
    return count;
}

size_t names_match(const struct names *names, const char *name, size_t *index)
{
    size_t count = count_equal(&names->ids, name, strcmp, index);
    count = count ? count : count_equal(&names->ids, name, strcasecmp, index);
    if (count)
        return count;
    SCOPED(drop_text) char *loose = loosen(name);
    return *loose ? count_equal(&names->loose, loose, strcmp, index) : 0;
}

size_t names_match_copy(const struct names *names, const char *name, size_t *index)
{
    size_t count = names_match(names, name, index);
    SCOPED(drop_text) char *original = name_before_copying(name);
    return count || text_is(original, name) ? count : names_match(names, original, index);
}

bool names_match_words(const struct names *names, const char *name, size_t *index, char **rest)
{
    SCOPED(drop_text) char *others = NULL;
    for (const char *cut = name + strcspn(name, separators); *cut;) {
        const char *after = cut + strspn(cut, separators);
        SCOPED(drop_text) char *before = xstrndup(name, (size_t)(cut - name));
        const char *halves[] = {before, after};
        for (int half = 0; half < 2 && *before && *after; half++) {
            size_t found = 0;
            if (names_match(names, halves[half], &found) != 1)
                continue;
            if (others && found != *index)
                return false;
            *index = found;
            others = others ? others : xstrdup(halves[!half]);
        }
        cut = after + strcspn(after, separators);
    }
    *rest = take_text(&others);
    return *rest;
}

static const char *next_word(const char *at)
{
    at += strcspn(at, separators);
    return at + strspn(at, separators);
}

bool names_match_within(const struct names *names, const char *name, size_t *index)
{
    bool any = false;
    for (const char *first = name; *first; first = next_word(first)) {
        for (const char *last = first; *last; last = next_word(last)) {
            SCOPED(drop_text)
            char *words = xstrndup(first, (size_t)(last - first) + strcspn(last, separators));
            size_t found = 0;
            size_t count = names_match(names, words, &found);
            if (count > 1 || (count && any && found != *index))
                return false;
            *index = count ? found : *index;
            any |= count == 1;
        }
    }
    return any && strlen(names->loose.items[*index]) > 2; /* "a" and "1" occur by chance */
}

/* The length of `stem` without one mark of copying at its end. */
static size_t without_copy_mark(const char *stem, size_t length)
{
    bool bracketed = length && stem[length - 1] == ')';
    size_t end = length - bracketed;
    while (end && is_digit(stem[end - 1]))
        end--;
    if (bracketed && end > 1 && end < length - 1 && stem[end - 1] == '(')
        return end - 1 - (end > 2 && stem[end - 2] == ' ');
    end -= end && end < length && stem[end - 1] == ' ';
    EACH (mark, LIST(" - copy", " copy")) {
        size_t size = strlen(*mark);
        if (!bracketed && end > size && strncasecmp(stem + end - size, *mark, size) == 0)
            return end - size;
    }
    return length;
}

char *name_before_copying(const char *stem)
{
    size_t length = strlen(stem);
    for (size_t shorter = 0; (shorter = without_copy_mark(stem, length)) < length;)
        length = shorter;
    return xstrndup(stem, length);
}

/* In lower case, and with a space before and after each: " sum final 2 " for "SumFinal2". */
static char *spaced_words(const char *name)
{
    struct buffer words = {0};
    buffer_add_text(&words, " ");
    for (const char *at = name; *at; at++) {
        bool is_separator = strchr(" _-.()", *at) != NULL;
        bool starts_word =
            at > name && (is_digit(*at) != is_digit(at[-1]) ||
                          (isupper((unsigned char)*at) && islower((unsigned char)at[-1])));
        if ((is_separator || starts_word) && words.bytes[words.length - 1] != ' ')
            buffer_add_text(&words, " ");
        if (!is_separator)
            buffer_format(&words, "%c", tolower((unsigned char)*at));
    }
    if (words.bytes[words.length - 1] != ' ')
        buffer_add_text(&words, " ");
    return buffer_take(&words);
}

bool name_is_version_of(const char *stem, const char *base)
{
    const char *const *marks = LIST("final", "new", "fixed", "latest", "corrected", "updated",
                                    "old", "v", "version", "attempt");
    SCOPED(drop_text) char *words = spaced_words(stem);
    SCOPED(drop_text) char *wanted = spaced_words(base);
    if (*base && strstr(words, wanted))
        return true;
    if (strncasecmp(stem, base, strlen(base)) != 0)
        return false;
    SCOPED(drop_text) char *rest = spaced_words(stem + strlen(base));
    SCOPED(list_free) struct list more = list_of_pieces(rest, " 0123456789");
    EACH (word, more.items) {
        if (!list_has(marks, *word))
            return false;
    }
    return more.count;
}

bool name_is_customary(const char *stem)
{
    SCOPED(drop_text) char *original = name_before_copying(stem);
    return list_has_in_any_case(
        LIST("main", "__main__", "solution", "sol", "solve", "answer", "program"), original);
}
