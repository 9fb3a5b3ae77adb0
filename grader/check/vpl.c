/* The comparisons of VPL's evaluator. How an answer is written tells which applies. */
#include "check/rules.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

#define RELATIVE_ERROR 0.0001

/* Each of the comparisons gives the reason why the output is wrong, on the heap, or NULL. */

static struct piece piece_of(const char *text)
{
    return (struct piece){text, text + strlen(text)};
}

static char *compare_exactly(const char *output, const char *answer)
{
    bool only_end = *answer == '*';
    struct piece expected = {answer + 1 + only_end, answer + strlen(answer) - 1},
                 found = piece_of(output);
    size_t length = piece_length(expected);
    if (length && expected.end[-1] != '\n' && text_ends(output, "\n"))
        found.end--;
    if (only_end && piece_length(found) > length)
        found.at = found.end - length;
    if (piece_length(found) == length && memcmp(found.at, expected.at, length) == 0)
        return NULL;
    SCOPED(drop_text) char *shown = piece_show(expected, "");
    return only_end ? xformat("the output does not end with %s", shown)
                    : compare_first_difference(found, expected);
}

/* Adds a bracket expression, in which POSIX gives a backslash no meaning, and returns its end. */
static const char *add_class(struct buffer *pattern, const char *at, bool by_line)
{
    bool is_negated = at[1] == '^';
    buffer_add_text(pattern, !is_negated ? "[" : by_line ? "(?!\\n)[^" : "[^");
    at += 1 + is_negated;
    for (const char *first = at; *at && (*at != ']' || at == first); at++) {
        const char *name_end = text_starts(at, "[:") ? strstr(at, ":]") : NULL;
        if (name_end) {
            buffer_add(pattern, at, (size_t)(name_end + 2 - at));
            at = name_end + 1;
        } else {
            buffer_format(pattern, "%s%c", strchr("\\[]", *at) ? "\\" : "", *at);
        }
    }
    buffer_add_text(pattern, *at ? "]" : "");
    return *at ? at : at - 1;
}

/* A POSIX extended pattern as PCRE2 has to be given it, whose work can be bounded. */
static char *from_posix(const char *source, bool any_case, bool by_line)
{
    struct buffer pattern = {0};
    buffer_format(&pattern, "(?%s%s)", any_case ? "i" : "", by_line ? "m" : "s");
    /* A search needs no run of anything at its start, which would cost quadratic time. */
    if (text_starts(source, "(.)+") && !strchr(source, '\\')) {
        buffer_add_text(&pattern, ".");
        source += strlen("(.)+");
    }
    for (const char *at = source; *at; at++) {
        if (*at == '[') {
            buffer_add_text(&pattern, "(?:");
            at = add_class(&pattern, at, by_line);
            buffer_add_text(&pattern, ")");
        } else if (*at == '\\' && (at[1] == '<' || at[1] == '>')) {
            buffer_add_text(&pattern, *++at == '<' ? "\\b(?=\\w)" : "\\b(?<=\\w)");
        } else if (*at == '\\' && at[1]) {
            at++; /* before any other letter, a backslash means nothing */
            buffer_format(&pattern, "%s%c",
                          isalpha((unsigned char)*at) && !strchr("wWsSbB", *at) ? "" : "\\", *at);
        } else if (*at == '^' && by_line) { /* also after the last line end */
            buffer_add_text(&pattern, "(?<![^\\n])");
        } else if (*at == '$' && !by_line) {
            buffer_add_text(&pattern, "\\z");
        } else {
            buffer_add(&pattern, at, 1);
        }
    }
    return buffer_take(&pattern);
}

static char *compare_by_pattern(struct sides *sides, const char *output, const char *answer)
{
    const char *flags = strrchr(answer, '/') + 1;
    if (flags[strspn(flags, "im ")]) {
        error_set(sides->err, 0,
                  "the output %.100s is a pattern to VPL, which only the flags i and m may follow; "
                  "put a text in \" \"",
                  answer);
        sides->failed = true;
        return NULL;
    }
    SCOPED(drop_text) char *source = xstrndup(answer + 1, (size_t)(flags - answer) - 2);
    SCOPED(drop_text) char *pattern = from_posix(source, strchr(flags, 'i'), strchr(flags, 'm'));
    SCOPED(drop_text) char *shown = piece_show(piece_of(answer), "");
    return compare_search(sides, pattern, piece_of(output))
               ? NULL
               : xformat("the pattern %s is not found in the output", shown);
}

struct number {
    bool is_whole;
    long whole;
    double real;
};

/* As a C++ stream reads it: a lone sign is 0, and so is a number cut off at its exponent. */
static bool to_number(const char *text, struct number *number)
{
    const char *at = text + (*text == '+' || *text == '-');
    size_t digits = strspn(at, DIGITS);
    *number = (struct number){.is_whole = !at[digits], .whole = strtol(text, NULL, 10)};
    at += digits;
    if (*at == '.') {
        digits += strspn(at + 1, DIGITS);
        at += 1 + strspn(at + 1, DIGITS);
    }
    if (digits && (*at == 'e' || *at == 'E')) {
        at += 1 + (at[1] == '+' || at[1] == '-');
        at += strspn(at, DIGITS);
    }
    if (!text_to_number(text, &number->real))
        number->real = 0;
    return !*at && !text_is(text, ".");
}

static bool is_all_numbers(const char *answer)
{
    struct number number;
    SCOPED(list_free) struct list words = list_of_pieces(answer, BLANKS "*");
    EACH (word, words.items) {
        if (!to_number(*word, &number))
            return false;
    }
    return true;
}

static void pick_numbers(const char *text, struct list *numbers)
{
    while ((text = strpbrk(text, DIGITS "+-."))) {
        SCOPED(drop_text) char *run = xstrndup(text, strspn(text, DIGITS "+-.eE"));
        struct number number;
        text += strlen(run);
        if (to_number(run, &number))
            list_take(numbers, take_text(&run));
    }
}

static bool numbers_match(const char *found_text, const char *expected_text)
{
    struct number found, expected;
    to_number(found_text, &found);
    to_number(expected_text, &expected);
    if (expected.is_whole)
        return found.is_whole && found.whole == expected.whole;
    return fabs(found.real - expected.real) <
           RELATIVE_ERROR * (expected.real == 0 ? 1 : fabs(expected.real));
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

static void pick_words(const char *text, struct list *words)
{
    while (*text) {
        size_t length = 0;
        while (is_in_word(text[length]))
            length++;
        if (length)
            list_take(words, xstrndup(text, length));
        text += GREATER(length, 1);
    }
}

static bool words_match(const char *found, const char *expected)
{
    return strcasecmp(found, expected) == 0;
}

/* The answer's numbers or words are the output's last, or with `whole` all of them. */
static char *compare_items(const char *output, const char *answer, bool of_numbers, bool whole)
{
    SCOPED(list_free) struct list found = {0};
    SCOPED(list_free) struct list expected = {0};
    const char *noun = of_numbers ? "number" : "word";
    (of_numbers ? pick_numbers : pick_words)(output, &found);
    (of_numbers ? pick_numbers : pick_words)(answer, &expected);
    if (found.count < expected.count || (whole && found.count > expected.count))
        return xformat("expected %s%zu %s%s, found %zu", whole ? "" : "at least ", expected.count,
                       noun, expected.count == 1 ? "" : "s", found.count);
    /* From the end, as that is where the two are aligned. */
    for (size_t back = 1; back <= expected.count; back++) {
        const char *got = found.items[found.count - back],
                   *wanted = expected.items[expected.count - back];
        if ((of_numbers ? numbers_match : words_match)(got, wanted))
            continue;
        SCOPED(drop_text) char *shown_got = piece_show(piece_of(got), "");
        SCOPED(drop_text) char *shown_wanted = piece_show(piece_of(wanted), "");
        return xformat("%s %zu of the output: expected %s, found %s", noun, found.count - back + 1,
                       shown_wanted, shown_got);
    }
    return NULL;
}

static char *compare_alternative(struct sides *sides, const char *output, const char *answer)
{
    size_t length = strlen(answer);
    if (text_ends(answer, "\"") &&
        (*answer == '"' ? length > 1 : text_starts(answer, "*\"") && length > 3))
        return compare_exactly(output, answer);
    if (*answer == '/' && length > 2 && strchr(answer + 1, '/'))
        return compare_by_pattern(sides, output, answer);
    bool of_numbers = is_all_numbers(answer);
    return compare_items(output, answer, of_numbers, of_numbers && *answer != '*');
}

/* Without CRs, as a terminal's are taken out. A NUL is just another sign between words. */
static char *plain_output(struct piece output)
{
    char *text = xcalloc(piece_length(output) + 1, 1), *end = text;
    bool has_lines = piece_length(output) && memchr(output.at, '\n', piece_length(output));
    for (const char *at = output.at; at < output.end; at++) {
        if (*at != '\r' || !has_lines)
            *end++ = (char)(*at == '\r' ? '\n' : *at ? *at : '\1');
    }
    return text;
}

void compare_vpl(struct sides *sides)
{
    SCOPED(drop_text) char *output = plain_output(sides->found.rest);
    SCOPED(drop_text)
    char *answers = xstrndup(sides->expected.rest.at, piece_length(sides->expected.rest));
    SCOPED(drop_text) char *first_reason = NULL;
    bool matches = false;
    /* All are tried, so that a broken pattern shows whatever the output is. */
    for (char *answer = answers, *next = NULL; answer && !sides->failed; answer = next) {
        char *end = strstr(answer, VPL_ALTERNATIVE);
        next = end ? end + strlen(VPL_ALTERNATIVE) : NULL;
        if (end)
            *end = '\0';
        SCOPED(drop_text) char *reason = compare_alternative(sides, output, text_trim(answer));
        matches |= !reason;
        if (!first_reason)
            first_reason = take_text(&reason);
    }
    if (!matches && !sides->failed)
        sides->difference->message = take_text(&first_reason);
}
