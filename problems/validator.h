/* Strict reading of a test on standard input, for validators: every space and line end counts.
 * A validator exits with 0 for a valid test, and with 3 and the reason for an invalid one. */
#pragma once

#include "../checkers/lib/scanner.h"

enum { VALIDATOR_WRONG_CALL = 2, VALIDATOR_INVALID = 3 };

struct strict_reader {
    int line;       /* of the token read last */
    int separator;  /* the byte that ended that token */
    char token[32]; /* longer than any valid one, so a cut token is never taken for whole */
};

__attribute__((format(printf, 2, 3), noreturn)) static inline void
strict_reject(int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "line %d: ", line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(VALIDATOR_INVALID);
}

__attribute__((noreturn)) static inline void strict_usage(const char *call)
{
    fprintf(stderr, "usage: %s < TEST\n", call);
    exit(VALIDATOR_WRONG_CALL);
}

static inline struct strict_reader strict_open(void)
{
    return (struct strict_reader){.separator = '\n'};
}

static inline const char *strict_describe(int byte)
{
    switch (byte) {
    case EOF:
        return "the end of the file";
    case '\n':
        return "a line end";
    case '\r':
        return "a carriage return (save the test with LF line ends)";
    case '\t':
        return "a tab";
    case ' ':
        return "a space";
    default:
        return "more text";
    }
}

/* Call before reading on from the last separator. */
static inline void strict_advance(struct strict_reader *reader)
{
    reader->line += reader->separator == '\n';
}

static inline void strict_expect(const struct strict_reader *reader, int separator,
                                 const char *name)
{
    if (reader->separator != separator)
        strict_reject(reader->line, "wanted %s after %s, found %s", strict_describe(separator),
                      name, strict_describe(reader->separator));
}

/* Reads a token and the byte after it. The result is valid until the next read. */
static inline struct span strict_token(struct strict_reader *reader, const char *name)
{
    strict_advance(reader);
    size_t size = 0;
    int byte = getchar();
    while (size < sizeof reader->token && byte != EOF && byte != ' ' && byte != '\n' &&
           byte != '\r' && byte != '\t') {
        reader->token[size++] = (char)byte;
        byte = getchar();
    }
    if (size == 0)
        strict_reject(reader->line, "wanted %s, found %s", name, strict_describe(byte));
    reader->separator = byte;
    return (struct span){reader->token, size};
}

/* An integer in low..high without a plus or leading zeros, and then exactly one separator. */
static inline int strict_int(struct strict_reader *reader, const char *name, int low, int high,
                             int separator)
{
    struct span token = strict_token(reader, name);
    long long number = 0;
    if (!span_to_number(token, &number) || span_is_padded(token))
        strict_reject(reader->line, "%s is \"%s\", wanted a plain integer", name,
                      span_quote(token).text);
    if (number < low || number > high)
        strict_reject(reader->line, "%s is %s, wanted %d..%d", name, span_quote(token).text, low,
                      high);
    strict_expect(reader, separator, name);
    return (int)number;
}

/* The separator after item `index` of a line of `count`. */
static inline int strict_separator(int index, int count)
{
    return index + 1 < count ? ' ' : '\n';
}

static inline bool strict_at_end(void)
{
    return ungetc(getchar(), stdin) == EOF;
}

static inline void strict_end(const struct strict_reader *reader)
{
    if (!strict_at_end())
        strict_reject(reader->line + 1, "wanted the end of the file, found %s",
                      strict_describe(getchar()));
}
