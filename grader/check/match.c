/* The rules of comparison that forgive prompts, and other text around the answer. */
#include "check/rules.h"

#include "base/buffer.h"
#include "base/text.h"
#include "syntax/pattern.h"

#include <ctype.h>

enum { MOST_STEPS = 200 * 1000 * 1000, SHOWN_END = 50, EXACT_DIGITS = 15 };

/* 0 outside the piece. */
static char byte_at(struct piece text, const char *place, ptrdiff_t offset)
{
    if (offset < text.at - place || offset >= text.end - place)
        return '\0';
    return place[offset];
}

/* Beyond ASCII, a letter lengthens a word; beside a number it is a prompt's, or a unit. */
static bool are_joined(char left, char right)
{
    bool wide_left = (unsigned char)left > 127, wide_right = (unsigned char)right > 127;
    if (wide_left || wide_right)
        return (wide_left || isalpha((unsigned char)left)) &&
               (wide_right || isalpha((unsigned char)right));
    return is_word_char(left) && is_word_char(right);
}

/* A full-width colon, comma or the like, which is three bytes, ends a prompt as ":" does. */
static bool is_wide_mark(struct piece text, const char *place, ptrdiff_t offset)
{
    unsigned char first = (unsigned char)byte_at(text, place, offset);
    unsigned char second = (unsigned char)byte_at(text, place, offset + 1);
    unsigned char third = (unsigned char)byte_at(text, place, offset + 2);
    return ((first == 0xe2 || first == 0xe3) && second == 0x80) ||
           (first == 0xef && second == 0xbc && (third < 0x90 || (third >= 0x9a && third <= 0x9f)));
}

/* Whether the answer may start here: not inside a word or a number, nor after its sign. */
static bool may_start(struct piece text, const char *place)
{
    char first = *place, before = byte_at(text, place, -1), earlier = byte_at(text, place, -2);
    if (!before || is_blank(before) || is_wide_mark(text, place, -3))
        return true;
    if (are_joined(before, first) || (is_digit(before) && strchr("+-.", first)))
        return false;
    if (before == '-')
        return false;
    if (before == '.' && is_digit(first))
        return earlier == '.' || isalpha((unsigned char)earlier);
    if (before == '\'')
        return !is_word_char(earlier);
    return !is_digit(first) || !strchr("+,/*^", before) ||
           !(is_digit(earlier) || (before == '+' && is_word_char(earlier)));
}

static bool may_end(struct piece text, const char *place)
{
    char last = place[-1], after = byte_at(text, place, 0), later = byte_at(text, place, 1);
    if (!after || is_wide_mark(text, place, 0))
        return true;
    if (is_digit(last) && strchr(".,/:^", after) && is_digit(later))
        return false;
    return !are_joined(last, after) && !(strchr("-'", after) && are_joined(last, later));
}

static const char *skip_digits(struct piece text, const char *place)
{
    while (is_digit(byte_at(text, place, 0)))
        place++;
    return place;
}

/* The decimal number that starts at `start`; empty if none does. */
static struct piece number_at(struct piece text, const char *start)
{
    const char *digits = start + (*start == '-'), *end = skip_digits(text, digits);
    if (byte_at(text, end, 0) == '.' && is_digit(byte_at(text, end, 1)))
        end = skip_digits(text, end + 1);
    if (end == digits)
        return (struct piece){start, start};
    int sign = byte_at(text, end, 1) == '-' || byte_at(text, end, 1) == '+';
    if (tolower((unsigned char)byte_at(text, end, 0)) == 'e' &&
        is_digit(byte_at(text, end, 1 + sign)))
        end = skip_digits(text, end + 1 + sign);
    return (struct piece){start, end};
}

/* Where the answer's word ends if the output has it at `place`; else NULL. */
static const char *match_word(const struct sides *sides, const char *place, struct piece word)
{
    struct piece text = sides->found.rest;
    size_t room = (size_t)(text.end - place);
    struct piece near = {place, place + LESSER(room, LONGEST_NUMBER + 1)};
    struct piece number = sides->rules->numeric ? number_at(near, place) : (struct piece){0};
    if (piece_length(number) && pieces_match(number, word, sides->rules))
        return number.end;
    struct piece same = {place, place + LESSER(room, piece_length(word))};
    struct comparison literally = {.ignore_case = sides->rules->ignore_case};
    return pieces_match(same, word, &literally) ? same.end : NULL;
}

/* The same for all the answer's words. `steps` counts the bytes that were looked at. */
static const char *match_words(const struct sides *sides, const char *place, size_t *steps)
{
    struct piece words = sides->expected.rest, word;
    for (bool first = true; piece_next_token(&words, &word); first = false) {
        const char *start = place;
        while (place < sides->found.rest.end && is_blank(*place))
            place++;
        *steps += piece_length(word) + (size_t)(place - start);
        if ((!first && place == start) || place == sides->found.rest.end ||
            !(place = match_word(sides, place, word)))
            return NULL;
    }
    return place;
}

/* Whether the answer's words start somewhere in `starts`. With `to_end`, they end the output. */
static bool find_words(struct sides *sides, struct piece starts, bool to_end)
{
    struct piece text = sides->found.rest;
    size_t steps = 0;
    for (const char *place = starts.at; place < starts.end && steps < MOST_STEPS; place++) {
        const char *end =
            !is_blank(*place) && may_start(text, place) ? match_words(sides, place, &steps) : NULL;
        if (end && (to_end ? end == text.end : may_end(text, end)))
            return true;
    }
    if (steps >= MOST_STEPS) {
        error_set(sides->err, 0, "the output and the answer are too long to search; use a checker");
        sides->failed = true;
    }
    return sides->failed;
}

static void trim_both(struct sides *sides)
{
    sides->found.rest = piece_trim(sides->found.rest);
    sides->expected.rest = piece_trim(sides->expected.rest);
}

/* Takes the last token off `rest`, which is trimmed. */
static struct piece last_token(struct piece *rest)
{
    struct piece token = {rest->end, rest->end};
    while (token.at > rest->at && !is_blank(token.at[-1]))
        token.at--;
    *rest = piece_trim((struct piece){rest->at, token.at});
    return token;
}

/* It goes backwards, as only the answer's first word may share its token with a prompt. */
void compare_ending(struct sides *sides)
{
    trim_both(sides);
    struct piece output = sides->found.rest, answer = sides->expected.rest, found, expected;
    if (!piece_length(answer))
        return;
    do {
        found = last_token(&output);
        expected = last_token(&answer);
    } while (piece_length(answer) && pieces_match(found, expected, sides->rules));
    size_t longest = GREATER(piece_length(expected), LONGEST_NUMBER);
    struct piece starts = {found.end - LESSER(piece_length(found), longest), found.end};
    if (!piece_length(answer) && find_words(sides, starts, true))
        return;
    struct piece end = {found.end - LESSER(piece_length(found), SHOWN_END), found.end};
    SCOPED(drop_text) char *found_text = piece_show(end, "nothing");
    SCOPED(drop_text) char *expected_text = piece_show(expected, "");
    *sides->difference = (struct difference){
        .message = xformat("the output does not end with the answer: expected %s, found %s",
                           expected_text, found_text),
        .found = piece_span(&sides->found, found),
        .expected = piece_span(&sides->expected, expected)};
}

void compare_anywhere(struct sides *sides)
{
    trim_both(sides);
    if (!piece_length(sides->expected.rest) || find_words(sides, sides->found.rest, false))
        return;
    SCOPED(drop_text) char *expected = piece_show(sides->expected.rest, "");
    *strchrnul(expected, '\n') = '\0';
    sides->difference->message = xformat("the output does not contain %s%s", expected,
                                         text_ends(expected, "\"") ? "" : "...\"");
}

/* After a word or a number, "-" is a hyphen and "." a full stop. Empty at the end. */
static struct piece next_number(struct mapped *file)
{
    for (const char *place = file->rest.at; place < file->rest.end; place++) {
        char before = byte_at(file->whole, place, -1);
        if (!is_digit(*place) && (is_word_char(before) || (before == '.' && *place == '.')))
            continue;
        struct piece number = number_at(file->whole, place);
        if (piece_length(number)) {
            file->rest.at = number.end;
            return number;
        }
    }
    file->rest.at = file->rest.end;
    return file->rest;
}

/* Without its sign, its point, its exponent, and the zeros at both ends. */
static char *significant_digits(struct piece number)
{
    struct buffer digits = {0};
    for (const char *at = number.at; at < number.end && tolower((unsigned char)*at) != 'e'; at++) {
        if (is_digit(*at) && (digits.length || *at != '0'))
            buffer_add(&digits, at, 1);
    }
    while (digits.length && digits.bytes[digits.length - 1] == '0')
        buffer_resize(&digits, digits.length - 1);
    return buffer_take(&digits);
}

/* 5.0 is 5, and two long numbers are not the same just because a double holds both as one. */
static bool numbers_match(struct piece found, struct piece expected, const struct comparison *rules)
{
    if (pieces_match(found, expected, rules))
        return true;
    if (!pieces_match(found, expected, &(struct comparison){.numeric = true}))
        return false;
    if (piece_length(found) <= EXACT_DIGITS && piece_length(expected) <= EXACT_DIGITS)
        return true;
    SCOPED(drop_text) char *found_digits = significant_digits(found);
    SCOPED(drop_text) char *expected_digits = significant_digits(expected);
    return text_is(found_digits, expected_digits);
}

/* An answer without numbers, such as "impossible", would otherwise let a silent program pass. */
void compare_numbers(struct sides *sides)
{
    struct mapped output = sides->found, answer = sides->expected;
    for (size_t count = 1;; count++) {
        struct piece found = next_number(&output), expected = next_number(&answer);
        if (count == 1 && !piece_length(expected) &&
            piece_length(piece_trim(sides->expected.rest))) {
            compare_ending(sides);
            return;
        }
        if (!piece_length(found) && !piece_length(expected))
            return;
        if (numbers_match(found, expected, sides->rules))
            continue;
        SCOPED(drop_text) char *found_text = piece_show(found, "no more numbers");
        SCOPED(drop_text) char *expected_text = piece_show(expected, "no more numbers");
        *sides->difference =
            (struct difference){.message = xformat("number %zu: expected %s, found %s", count,
                                                   expected_text, found_text),
                                .found = piece_span(&output, found),
                                .expected = piece_span(&answer, expected)};
        return;
    }
}

bool compare_search(struct sides *sides, const char *pattern, struct piece text)
{
    bool found = false;
    sides->failed |= !pattern_search(pattern, sides->rules->ignore_case, text.at,
                                     piece_length(text), &found, sides->err);
    return found;
}

void compare_pattern(struct sides *sides)
{
    struct piece answer = sides->expected.rest;
    while (answer.at < answer.end && (answer.end[-1] == '\n' || answer.end[-1] == '\r'))
        answer.end--;
    SCOPED(drop_text) char *pattern = xstrndup(answer.at, piece_length(answer));
    if (!*pattern) {
        error_set(sides->err, 0, "an empty pattern is found in every output; write one");
        sides->failed = true;
    } else if (!compare_search(sides, pattern, sides->found.rest) && !sides->failed) {
        SCOPED(drop_text) char *shown = piece_show(answer, "");
        sides->difference->message = xformat("the pattern %s is not found in the output", shown);
    }
}
