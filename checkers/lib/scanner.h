/* Reads tokens from bytes that may be anything: no terminator, length or encoding is assumed.
 * Any white space separates tokens, so CRLF and blank lines pass, and so does a leading BOM. */
#pragma once

#include "ruling.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SCANNER_QUOTED_BYTES = 24 };

/* Borrowed bytes: a whole file or one token. */
struct span {
    const char *data;
    size_t size;
};

struct scanner {
    struct span file;
    size_t offset;
    size_t line; /* of the token read last */
};

/* An integer that the file must hold next. Messages call it "NAME INDEX", or "NAME" for index 0. */
struct wanted_int {
    const char *name;
    int index;
    int low;
    int high;
};

struct quoted_token {
    char text[SCANNER_QUOTED_BYTES * sizeof "xFF" + sizeof "..."];
};

static inline bool span_equals(struct span one, struct span other)
{
    return one.size == other.size && (one.size == 0 || memcmp(one.data, other.data, one.size) == 0);
}

/* The start of a token in a form that is safe on a terminal. */
static inline struct quoted_token span_quote(struct span token)
{
    struct quoted_token quoted = {{0}};
    size_t used = 0;
    for (size_t i = 0; i < token.size && i < SCANNER_QUOTED_BYTES; i++) {
        unsigned char byte = (unsigned char)token.data[i];
        if (byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"')
            quoted.text[used++] = (char)byte;
        else
            used +=
                (size_t)snprintf(quoted.text + used, sizeof quoted.text - used, "\\x%02X", byte);
    }
    if (token.size > SCANNER_QUOTED_BYTES)
        memcpy(quoted.text + used, "...", sizeof "...");
    return quoted;
}

/* Takes an optional minus and digits. Values beyond int stay beyond it instead of wrapping. */
static inline bool span_to_number(struct span token, long long *number)
{
    size_t first_digit = token.size > 0 && token.data[0] == '-';
    long long magnitude = 0;
    for (size_t i = first_digit; i < token.size; i++) {
        if (token.data[i] < '0' || token.data[i] > '9')
            return false;
        if (magnitude <= INT_MAX)
            magnitude = magnitude * 10 + (token.data[i] - '0');
    }
    *number = first_digit ? -magnitude : magnitude;
    return token.size > first_digit;
}

/* True of "007" and "-0", which testlib refuses as a contestant's integers. */
static inline bool span_is_padded(struct span number)
{
    return number.size > 1 && number.data[number.data[0] == '-'] == '0';
}

static inline struct scanner scanner_open(struct span file)
{
    static const char bom[] = "\xEF\xBB\xBF";
    const size_t bom_size = sizeof bom - 1;
    bool has_bom = file.size >= bom_size && memcmp(file.data, bom, bom_size) == 0;
    return (struct scanner){.file = file, .offset = has_bom ? bom_size : 0, .line = 1};
}

static inline bool scanner_at_space(const struct scanner *scanner)
{
    char byte = scanner->file.data[scanner->offset];
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The next token, which is empty at the end of the file. */
static inline struct span scan_token(struct scanner *scanner)
{
    for (; scanner->offset < scanner->file.size && scanner_at_space(scanner); scanner->offset++)
        scanner->line += scanner->file.data[scanner->offset] == '\n';
    size_t start = scanner->offset;
    while (scanner->offset < scanner->file.size && !scanner_at_space(scanner))
        scanner->offset++;
    if (start == scanner->offset)
        return (struct span){"", 0};
    return (struct span){scanner->file.data + start, scanner->offset - start};
}

static inline bool scanner_refuse(const struct scanner *scanner, struct wanted_int wanted,
                                  struct span token, enum ruling_code code, struct ruling *ruling)
{
    char name[64];
    /* With a precision of 0, the index 0 prints as nothing. */
    snprintf(name, sizeof name, "%s%s%.0d", wanted.name, wanted.index ? " " : "", wanted.index);
    struct quoted_token quoted = span_quote(token);
    if (token.size == 0)
        rule(ruling, code, "the file ends before %s", name);
    else if (code == RULING_MALFORMED)
        rule(ruling, code, "line %zu: %s is \"%s\", wanted a plain integer", scanner->line, name,
             quoted.text);
    else
        rule(ruling, code, "line %zu: %s is %s, wanted %d..%d", scanner->line, name, quoted.text,
             wanted.low, wanted.high);
    return false;
}

static inline bool scanner_convert(const struct scanner *scanner, struct wanted_int wanted,
                                   struct span token, int *value, struct ruling *ruling)
{
    long long number = 0;
    if (!span_to_number(token, &number))
        return scanner_refuse(scanner, wanted, token, RULING_MALFORMED, ruling);
    if (number < wanted.low || number > wanted.high)
        return scanner_refuse(scanner, wanted, token, RULING_WRONG, ruling);
    *value = (int)number;
    return true;
}

/* An integer of the test's input, where outside data may write "05". */
static inline bool scan_int(struct scanner *scanner, struct wanted_int wanted, int *value,
                            struct ruling *ruling)
{
    struct span token = scan_token(scanner);
    return scanner_convert(scanner, wanted, token, value, ruling);
}

/* An integer of an answer. */
static inline bool scan_plain_int(struct scanner *scanner, struct wanted_int wanted, int *value,
                                  struct ruling *ruling)
{
    struct span token = scan_token(scanner);
    if (span_is_padded(token))
        return scanner_refuse(scanner, wanted, token, RULING_MALFORMED, ruling);
    return scanner_convert(scanner, wanted, token, value, ruling);
}

static inline bool scan_end(struct scanner *scanner, struct ruling *ruling)
{
    struct span token = scan_token(scanner);
    if (token.size == 0)
        return true;
    struct quoted_token quoted = span_quote(token);
    return rule(ruling, RULING_MALFORMED, "line %zu: \"%s\" follows the last expected token",
                scanner->line, quoted.text);
}

/* A whole file that holds each of wanted.low..wanted.high once. */
static inline bool scan_permutation(struct span file, struct wanted_int wanted, int *values,
                                    struct ruling *ruling)
{
    struct scanner scanner = scanner_open(file);
    int count = wanted.high - wanted.low + 1;
    for (wanted.index = 1; wanted.index <= count; wanted.index++)
        if (!scan_plain_int(&scanner, wanted, &values[wanted.index - 1], ruling))
            return false;
    if (!scan_end(&scanner, ruling))
        return false;

    int *holder = ruling_allocate(ruling, count);
    if (!holder)
        return false;
    bool distinct = true;
    for (int i = 0; distinct && i < count; i++) {
        int *earlier = &holder[values[i] - wanted.low];
        if (*earlier)
            distinct = rule(ruling, RULING_WRONG, "%s %d and %s %d are both %d", wanted.name,
                            *earlier, wanted.name, i + 1, values[i]);
        *earlier = i + 1;
    }
    free(holder);
    return distinct;
}
