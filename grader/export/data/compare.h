/*
 * A checker for CMS that compares tokens, wherever the lines break. The file that includes this one
 * defines IGNORE_CASE, NUMERIC, ABSOLUTE_TOLERANCE and RELATIVE_TOLERANCE.
 */
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct token {
    char *text;
    size_t length, room;
};

static int next_token(FILE *file, struct token *token)
{
    int byte;
    while (isspace(byte = getc(file)))
        continue;
    for (token->length = 0; byte != EOF && !isspace(byte); byte = getc(file)) {
        if (token->length + 2 > token->room &&
            !(token->text = (char *)realloc(token->text, token->room = 2 * token->room + 64)))
            exit(1);
        token->text[token->length++] = (char)byte;
        token->text[token->length] = '\0';
    }
    return token->length > 0;
}

static int to_number(const struct token *token, double *number)
{
    char *end;
    *number = strtod(token->text, &end);
    return strspn(token->text, "+-.0123456789eE") == token->length && !*end && isfinite(*number);
}

/* The slack covers what converting to binary lost, so that 0.100001 is within 1e-6 of 0.1. */
static int is_close(double own, double jury)
{
    double allowed = fmax(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * fabs(jury));
    double slack = allowed > 0 ? DBL_EPSILON * (fabs(jury) + 2 * allowed) : 0;
    return fabs(own - jury) <= allowed + slack;
}

static void skip_byte_order_mark(FILE *file)
{
    char start[3];
    if (fread(start, 1, sizeof start, file) != sizeof start ||
        memcmp(start, "\xEF\xBB\xBF", sizeof start) != 0)
        rewind(file);
}

static int agree(const struct token *wanted, const struct token *given)
{
    double jury, own;
    if (NUMERIC && to_number(wanted, &jury) && to_number(given, &own))
        return is_close(own, jury);
    return wanted->length == given->length &&
           (IGNORE_CASE ? strcasecmp : strcmp)(wanted->text, given->text) == 0;
}

int main(int argc, char **argv)
{
    static struct token wanted, given;
    FILE *answer = argc > 3 ? fopen(argv[2], "rb") : NULL;
    FILE *output = argc > 3 ? fopen(argv[3], "rb") : NULL;
    if (!answer || !output) {
        fprintf(stderr, "usage: checker INPUT ANSWER OUTPUT\n");
        return 1;
    }
    skip_byte_order_mark(answer);
    skip_byte_order_mark(output);
    int right = 1;
    while (right && next_token(answer, &wanted))
        right = next_token(output, &given) && agree(&wanted, &given);
    right = right && !next_token(output, &given);
    printf("%d\n", right);
    fprintf(stderr, "translate:%s\n", right ? "success" : "wrong");
    return 0;
}
