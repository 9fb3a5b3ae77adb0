/*
 * The usual comparison, by tokens, in constant memory.
 *
 * Outputs are mostly the same bytes as the answer, so tokens are not cut out one by one: equal
 * bytes are skipped a word at a time, and only a difference is looked at more closely.
 */
#include "check/rules.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum {
    WINDOW = 64 * 1024,
    SHOWN_BYTES = 40,
    END = -1,
};

/* A moving window on a file, which keeps enough behind it to get back to a token's start. */
struct cursor {
    int fd;
    int failure;  /* errno */
    off_t offset; /* of bytes[0] */
    size_t at, end;
    char bytes[WINDOW];
};

static off_t position(const struct cursor *cursor)
{
    return cursor->offset + (off_t)cursor->at;
}

static void load(struct cursor *cursor, off_t target)
{
    cursor->offset = GREATER(target - LONGEST_NUMBER, 0);
    cursor->at = (size_t)(target - cursor->offset);
    ssize_t got = pread(cursor->fd, cursor->bytes, WINDOW, cursor->offset);
    if (got < 0)
        cursor->failure = errno;
    cursor->end = GREATER((size_t)GREATER(got, 0), cursor->at);
}

static inline int peek(struct cursor *cursor)
{
    if (cursor->at == cursor->end)
        load(cursor, position(cursor));
    return cursor->at < cursor->end ? (unsigned char)cursor->bytes[cursor->at] : END;
}

static void move_to(struct cursor *cursor, off_t target)
{
    if (target >= cursor->offset && target <= cursor->offset + (off_t)cursor->end)
        cursor->at = (size_t)(target - cursor->offset);
    else
        load(cursor, target);
}

static inline bool ends_token(int byte)
{
    return byte == END || is_blank((char)byte);
}

static inline void skip_blanks(struct cursor *cursor)
{
    for (int byte; (byte = peek(cursor)) != END && is_blank((char)byte);)
        cursor->at++;
}

static void start_cursor(struct cursor *cursor, int fd)
{
    cursor->fd = fd;
    cursor->failure = 0;
    load(cursor, 0);
    if (cursor->end >= strlen(UTF8_BOM) && !memcmp(cursor->bytes, UTF8_BOM, strlen(UTF8_BOM)))
        cursor->at = strlen(UTF8_BOM);
}

static inline size_t equal_length(const char *a, const char *b, size_t most)
{
    size_t length = 0;
    for (uint64_t x, y; length + sizeof x <= most; length += sizeof x) {
        memcpy(&x, a + length, sizeof x);
        memcpy(&y, b + length, sizeof y);
        if (x != y)
            return length + (size_t)__builtin_ctzll(le64toh(x ^ y)) / 8;
    }
    while (length < most && a[length] == b[length])
        length++;
    return length;
}

/* Moves both past what they have in common. Tells whether that ends inside a token. */
static inline bool skip_equal(struct cursor *found, struct cursor *expected, bool ignore_case)
{
    bool inside = false;
    while (peek(found) != END && peek(expected) != END) {
        const char *a = found->bytes + found->at;
        const char *b = expected->bytes + expected->at;
        size_t most = LESSER(found->end - found->at, expected->end - expected->at);
        size_t length = equal_length(a, b, most);
        bool folds = length < most && ignore_case &&
                     tolower((unsigned char)a[length]) == tolower((unsigned char)b[length]);
        length += folds;
        if (length)
            inside = !is_blank(a[length - 1]);
        found->at += length;
        expected->at += length;
        if (length < most && !folds)
            break;
    }
    return inside;
}

/* How far back the token under the cursor starts, given that it starts at `limit` or later. */
static off_t token_behind(struct cursor *cursor, off_t limit)
{
    off_t here = position(cursor);
    off_t start = here;
    for (; start > limit; start--) {
        move_to(cursor, start - 1);
        if (ends_token(peek(cursor)))
            break;
    }
    move_to(cursor, here);
    return here - start;
}

struct token {
    struct span span;
    char text[LONGEST_NUMBER + 1]; /* its start */
};

static void read_token(struct cursor *cursor, off_t behind, struct token *token)
{
    move_to(cursor, position(cursor) - behind);
    token->span = (struct span){.start = position(cursor)};
    for (int byte; !ends_token(byte = peek(cursor)); cursor->at++, token->span.length++) {
        if (token->span.length < LONGEST_NUMBER)
            token->text[token->span.length] = (char)byte;
    }
    token->text[LESSER(token->span.length, LONGEST_NUMBER)] = '\0';
}

static bool token_to_number(const struct token *token, double *number)
{
    return token->span.length <= LONGEST_NUMBER &&
           piece_to_number((struct piece){token->text, token->text + token->span.length}, number);
}

int64_t compare_line_at(int fd, off_t offset)
{
    char chunk[WINDOW];
    int64_t line = 1;
    ssize_t got = 0;
    for (off_t at = 0; (got = pread(fd, chunk, (size_t)LESSER(offset - at, WINDOW), at)) > 0;
         at += got) {
        for (ssize_t i = 0; i < got; i++)
            line += chunk[i] == '\n';
    }
    return line;
}

/* A long token is shown from just before `differs_at`. */
static char *show_token(struct cursor *cursor, const struct token *token, off_t differs_at)
{
    if (!token->span.length)
        return xstrdup("the end of the output");
    off_t skipped = differs_at < SHOWN_BYTES ? 0 : differs_at - SHOWN_BYTES / 2;
    char bytes[SHOWN_BYTES + 4];
    size_t wanted = (size_t)LESSER(token->span.length - skipped, (off_t)sizeof bytes);
    ssize_t got = pread(cursor->fd, bytes, wanted, token->span.start + skipped);
    SCOPED(drop_text) char *shown = text_visible(bytes, (size_t)GREATER(got, 0), SHOWN_BYTES);
    return xformat("\"%s%s\"", skipped ? "..." : "", shown);
}

/* Reads the two tokens that differ, `behind` bytes in. True if the rules let them pass. */
static bool weigh_tokens(struct cursor *found, struct cursor *expected, off_t behind,
                         const struct comparison *rules, struct difference *difference)
{
    struct token found_token, expected_token;
    read_token(found, behind, &found_token);
    read_token(expected, behind, &expected_token);
    double found_number = 0;
    double expected_number = 0;
    bool numbers = rules->numeric && token_to_number(&expected_token, &expected_number) &&
                   token_to_number(&found_token, &found_number);
    if (numbers && compare_is_close(found_number, expected_number, rules))
        return true;

    SCOPED(drop_text) char *found_text = show_token(found, &found_token, behind);
    SCOPED(drop_text) char *expected_text = show_token(expected, &expected_token, behind);
    int64_t line = found_token.span.length
                       ? compare_line_at(found->fd, found_token.span.start)
                       : compare_line_at(expected->fd, expected_token.span.start);
    struct buffer message = {0};
    SCOPED(drop_text) char *codes = text_lookalikes(expected_token.text, found_token.text);
    buffer_format(&message, "line %" PRId64 ": expected %s, found %s%s", line, expected_text,
                  found_text, codes);
    if (numbers)
        buffer_format(&message, ", which is off by %.3g", fabs(found_number - expected_number));
    *difference = (struct difference){.message = buffer_take(&message),
                                      .found = found_token.span,
                                      .expected = expected_token.span};
    return false;
}

static const char *name_blank(int byte)
{
    switch (byte) {
    case END:
        return "the end of the output";
    case ' ':
        return "a space";
    case '\n':
        return "a line break";
    case '\t':
        return "a tab";
    default:
        return is_blank((char)byte) ? "other white space" : "a token";
    }
}

static void report_blanks(struct cursor *found, struct cursor *expected,
                          struct difference *difference)
{
    difference->message =
        xformat("line %" PRId64 ": expected %s, found %s; white space counts here",
                compare_line_at(found->fd, position(found)), name_blank(peek(expected)),
                name_blank(peek(found)));
    difference->found = (struct span){position(found), peek(found) != END};
    difference->expected = (struct span){position(expected), peek(expected) != END};
}

/* Each round starts between tokens in both files. */
static void find_difference(struct cursor *found, struct cursor *expected,
                            const struct comparison *rules, struct difference *difference)
{
    for (;;) {
        off_t round_start = position(found);
        bool inside = skip_equal(found, expected, rules->ignore_case);
        int a = peek(found);
        int b = peek(expected);
        if (a == END && b == END)
            return;
        bool blanks_differ = inside ? ends_token(a) && ends_token(b)
                                    : (a != END && ends_token(a)) || (b != END && ends_token(b));
        if (!blanks_differ) {
            if (!weigh_tokens(found, expected, token_behind(found, round_start), rules, difference))
                return;
        } else if (rules->exact_space) {
            report_blanks(found, expected, difference);
            return;
        } else {
            skip_blanks(found);
            skip_blanks(expected);
        }
    }
}

bool compare_tokens(int output, int answer, const struct comparison *rules,
                    struct difference *difference, struct error *err)
{
    struct cursor found, expected;
    start_cursor(&found, output);
    start_cursor(&expected, answer);
    find_difference(&found, &expected, rules, difference);
    if (!found.failure && !expected.failure)
        return true;
    free(take_text(&difference->message));
    return fail(err, found.failure ? found.failure : expected.failure, "cannot read the %s",
                found.failure ? "output" : "answer");
}
