/* Telling outputs that miss by a last digit from wrong ones. */
#include "commands/verify/verify.h"

#include "base/text.h"

#include <math.h>

#define LEAST_TOLERANCE 1e-6
#define MOST_TOLERANCE 1e-2

struct number {
    double value;
    int decimals;
};

static bool marked_number(const struct excerpt *excerpt, struct number *number)
{
    if (!excerpt->text || !excerpt->mark_length)
        return false;
    SCOPED(drop_text)
    char *token = xstrndup(excerpt->text + excerpt->mark_start, excerpt->mark_length);
    const char *point = strchr(token, '.');
    number->decimals = point ? (int)strspn(point + 1, DIGITS) : 0;
    return text_to_number(token, &number->value);
}

/* The power of ten that would let the first difference pass; 0 if it is no matter of rounding. */
static double tolerance_of_test(const struct evidence *evidence)
{
    struct number found, expected;
    if (!marked_number(&evidence->found, &found) ||
        !marked_number(&evidence->expected, &expected) || !(found.decimals + expected.decimals))
        return 0;
    double difference = fabs(found.value - expected.value);
    double error = difference / fmax(1, fabs(expected.value)) * (1 - 1e-6);
    double last_digit = pow(10, -LESSER(found.decimals, expected.decimals));
    if (error <= LEAST_TOLERANCE)
        return LEAST_TOLERANCE;
    return difference < 1.5 * last_digit && error <= MOST_TOLERANCE ? pow(10, ceil(log10(error)))
                                                                    : 0;
}

double verify_tolerance_for(const struct grading *grading)
{
    double widest = 0;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        if (!verdict_failed(test->verdict) || (test->verdict == VERDICT_WA && !test->evidence))
            continue;
        double tolerance = test->verdict == VERDICT_WA ? tolerance_of_test(test->evidence) : 0;
        if (tolerance == 0)
            return 0;
        widest = fmax(widest, tolerance);
    }
    return widest;
}
