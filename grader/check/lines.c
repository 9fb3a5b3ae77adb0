/* The rules of comparison that go by lines, by bytes or without order. */
#include "check/rules.h"

#include "base/text.h"

#include <ctype.h>

enum { SHOWN_BYTES = 60 };

static struct piece trim_end(struct piece piece)
{
    while (piece.at < piece.end && is_blank(piece.end[-1]))
        piece.end--;
    return piece;
}

struct piece piece_trim(struct piece piece)
{
    while (piece.at < piece.end && is_blank(*piece.at))
        piece.at++;
    return trim_end(piece);
}

bool piece_next_token(struct piece *rest, struct piece *token)
{
    while (rest->at < rest->end && is_blank(*rest->at))
        rest->at++;
    token->at = rest->at;
    while (rest->at < rest->end && !is_blank(*rest->at))
        rest->at++;
    token->end = rest->at;
    return token->at < token->end;
}

/* The line comes without its LF or CRLF. At the end it is empty. */
static bool next_line(struct mapped *file, enum blank_lines blank_lines, struct piece *line)
{
    while (file->rest.at < file->rest.end) {
        const char *end = memchr(file->rest.at, '\n', piece_length(file->rest));
        *line = (struct piece){file->rest.at, end ? end : file->rest.end};
        file->rest.at = line->end + (end != NULL);
        file->line++;
        while (line->at < line->end && line->end[-1] == '\r')
            line->end--;
        if (blank_lines != BLANK_LINES_IGNORED || piece_length(trim_end(*line)))
            return true;
    }
    *line = (struct piece){file->rest.end, file->rest.end};
    return false;
}

static int order_bytes(struct piece a, struct piece b, bool ignore_case)
{
    size_t shorter = LESSER(piece_length(a), piece_length(b));
    int order = ignore_case ? 0 : memcmp(a.at, b.at, shorter);
    for (size_t i = 0; ignore_case && !order && i < shorter; i++)
        order = tolower((unsigned char)a.at[i]) - tolower((unsigned char)b.at[i]);
    return order ? order : (piece_length(a) > shorter) - (piece_length(b) > shorter);
}

bool pieces_match(struct piece found, struct piece expected, const struct comparison *rules)
{
    double found_number = 0, expected_number = 0;
    return !order_bytes(found, expected, rules->ignore_case) ||
           (rules->numeric && piece_to_number(expected, &expected_number) &&
            piece_to_number(found, &found_number) &&
            compare_is_close(found_number, expected_number, rules));
}

char *piece_show(struct piece piece, const char *if_empty)
{
    SCOPED(drop_text) char *shown = text_visible(piece.at, piece_length(piece), SHOWN_BYTES);
    return piece_length(piece) ? xformat("\"%s\"", shown) : xstrdup(if_empty);
}

struct span piece_span(const struct mapped *file, struct piece piece)
{
    return (struct span){piece.at - file->whole.at, (off_t)piece_length(piece)};
}

static const char *name_end(const struct mapped *file, struct piece place)
{
    return piece_length(piece_trim((struct piece){place.at, file->whole.end})) ||
                   place.at < file->rest.at
               ? "the end of the line"
               : "the end of the output";
}

static void report(struct sides *sides, struct piece found, struct piece expected, const char *note)
{
    SCOPED(drop_text) char *found_text = piece_show(found, name_end(&sides->found, found));
    SCOPED(drop_text)
    char *expected_text = piece_show(expected, name_end(&sides->expected, expected));
    size_t line = found.at < sides->found.rest.at ? sides->found.line : sides->expected.line;
    *sides->difference =
        (struct difference){.message = xformat("line %zu: expected %s, found %s%s",
                                               GREATER(line, 1), expected_text, found_text, note),
                            .found = piece_span(&sides->found, found),
                            .expected = piece_span(&sides->expected, expected)};
}

/* If the lines differ, narrows both to the first tokens that do. */
static bool tokens_of_lines_match(struct piece *found, struct piece *expected,
                                  const struct comparison *rules)
{
    struct piece found_rest = *found, expected_rest = *expected;
    for (;;) {
        bool more_found = piece_next_token(&found_rest, found);
        bool more_expected = piece_next_token(&expected_rest, expected);
        if (!more_found && !more_expected)
            return true;
        if (!pieces_match(*found, *expected, rules))
            return false;
    }
}

void compare_in_order(struct sides *sides)
{
    const struct comparison *rules = sides->rules;
    for (;;) {
        struct piece found, expected;
        bool more_found = next_line(&sides->found, rules->blank_lines, &found);
        bool more_expected = next_line(&sides->expected, rules->blank_lines, &expected);
        if (!more_found && !more_expected)
            return;
        if (rules->mode == COMPARE_TRIMMED_LINES) {
            found = trim_end(found);
            expected = trim_end(expected);
        }
        bool ends_differ = more_found != more_expected && rules->blank_lines == BLANK_LINES_COUNT;
        if (!ends_differ && !order_bytes(found, expected, rules->ignore_case))
            continue;
        bool same_tokens = tokens_of_lines_match(&(struct piece){found.at, found.end},
                                                 &(struct piece){expected.at, expected.end}, rules);
        if (same_tokens && !ends_differ &&
            (rules->mode == COMPARE_TOKENS_BY_LINE || rules->numeric))
            continue;
        if (!same_tokens)
            tokens_of_lines_match(&found, &expected, rules);
        report(sides, found, expected,
               same_tokens                                       ? "; white space counts here"
               : !piece_length(found) || !piece_length(expected) ? "; line breaks count here"
                                                                 : "");
        return;
    }
}

void compare_bytes(struct sides *sides)
{
    struct piece found = sides->found.rest, expected = sides->expected.rest;
    bool owes_line_end =
        sides->rules->mode == COMPARE_TEXT && piece_length(expected) && expected.end[-1] != '\n';
    size_t line = 1;
    for (; found.at < found.end && expected.at < expected.end && *found.at == *expected.at;
         expected.at++)
        line += *found.at++ == '\n';
    bool ends_well =
        owes_line_end ? piece_length(found) == 1 && *found.at == '\n' : !piece_length(found);
    if (ends_well && !piece_length(expected))
        return;
    found.end = found.at + (piece_length(found) > 0);
    expected.end = expected.at + (piece_length(expected) > 0);
    *sides->difference = (struct difference){
        .message = xformat("line %zu: the output differs from the answer at byte %td; every byte "
                           "counts here",
                           line, found.at - sides->found.whole.at + 1),
        .found = piece_span(&sides->found, found),
        .expected = piece_span(&sides->expected, expected)};
}

static int order_by_tokens(const void *left, const void *right)
{
    struct piece a = *(const struct piece *)left, b = *(const struct piece *)right;
    for (;;) {
        struct piece first, second;
        bool more = piece_next_token(&a, &first);
        more |= piece_next_token(&b, &second);
        int order = order_bytes(first, second, false);
        if (order || !more)
            return order;
    }
}

/* Stops after `most`, so that an output cannot cost more memory than its answer does. */
static struct piece *sorted_pieces(struct mapped *file, bool by_line, size_t most, size_t *count)
{
    struct piece *pieces = NULL, piece;
    while (*count < most && (by_line ? next_line(file, BLANK_LINES_IGNORED, &piece)
                                     : piece_next_token(&file->rest, &piece)))
        *PUSH(pieces, *count) = piece;
    SORT(pieces, *count, order_by_tokens);
    return pieces;
}

void compare_sorted(struct sides *sides)
{
    bool by_line = sides->rules->mode == COMPARE_SORTED_LINES;
    const char *unit = by_line ? "line" : "token";
    size_t expected_count = 0, found_count = 0;
    SCOPED(drop_memory)
    struct piece *expected = sorted_pieces(&sides->expected, by_line, SIZE_MAX, &expected_count);
    SCOPED(drop_memory)
    struct piece *found = sorted_pieces(&sides->found, by_line, expected_count + 1, &found_count);
    struct difference *difference = sides->difference;
    if (found_count != expected_count) {
        difference->message =
            xformat("the output has %s %ss than the answer, which has %zu",
                    found_count > expected_count ? "more" : "fewer", unit, expected_count);
        return;
    }
    for (size_t i = 0; i < found_count && !difference->message; i++) {
        int order = order_by_tokens(&found[i], &expected[i]);
        if (!order)
            continue;
        SCOPED(drop_text) char *shown = piece_show(order < 0 ? found[i] : expected[i], "");
        difference->message = xformat("the %s %s occurs %s often than in the answer", unit, shown,
                                      order < 0 ? "more" : "less");
        if (order < 0)
            difference->found = piece_span(&sides->found, found[i]);
        else
            difference->expected = piece_span(&sides->expected, expected[i]);
    }
}

void compare_characters(struct sides *sides)
{
    int64_t surplus[UINT8_MAX + 1] = {0};
    for (const char *at = sides->found.rest.at; at < sides->found.rest.end; at++)
        surplus[tolower((unsigned char)*at)]++;
    for (const char *at = sides->expected.rest.at; at < sides->expected.rest.end; at++)
        surplus[tolower((unsigned char)*at)]--;
    for (int byte = 0; byte <= UINT8_MAX && !sides->difference->message; byte++) {
        char character = (char)byte;
        if (!surplus[byte] || is_blank(character))
            continue;
        SCOPED(drop_text) char *shown = text_printable(&character, 1);
        sides->difference->message = xformat("\"%s\" occurs %s often than in the answer", shown,
                                             surplus[byte] > 0 ? "more" : "less");
    }
}

void compare_for_share(struct sides *sides)
{
    const struct comparison *rules = sides->rules;
    double earned = 0, total = 0;
    size_t lines = 0, right = 0, missing = 0;
    struct piece found, expected;
    for (; next_line(&sides->expected, BLANK_LINES_IGNORED, &expected); lines++) {
        missing += !next_line(&sides->found, BLANK_LINES_IGNORED, &found);
        bool weighted = rules->line_weights && lines < rules->line_weight_count;
        bool same = rules->line_weights
                        ? !order_bytes(found, expected, false)
                        : !order_bytes(piece_trim(found), piece_trim(expected), false);
        double weight = weighted ? rules->line_weights[lines] : 1;
        total += weight;
        earned += same ? weight : 0;
        right += same;
    }
    bool surplus = next_line(&sides->found, BLANK_LINES_IGNORED, &found);
    bool miscounted = rules->line_weights
                          ? rules->blank_lines == BLANK_LINES_COUNT && (surplus || missing)
                          : surplus;
    if (miscounted) {
        sides->difference->message =
            xformat("the output has %s lines than the answer, which has %zu",
                    surplus ? "more" : "fewer", lines);
    } else if (right < lines) {
        sides->difference->message = xformat("%zu of %zu lines are right", right, lines);
        sides->difference->share = total > 0 ? earned / total : 0;
    }
}
