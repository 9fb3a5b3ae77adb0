/* Ways to corrupt a good input or answer. */
#include "commands/verify/corrupt.h"

#include "base/text.h"

#define GARBAGE "}{ ~!@#$%^&* lorem; ipsum? 0x-.e\n"
#define HUGE_NUMBER "99999999999999999999999999999999999999"

static bool replace_all(const char *good, const char *detail, struct buffer *corrupted)
{
    buffer_add_text(corrupted, detail);
    return *detail || good[strspn(good, BLANKS)];
}

static bool every_byte(const char *good, const char *detail, struct buffer *corrupted)
{
    (void)good, (void)detail;
    for (unsigned i = 0; i < 1024; i++)
        buffer_add(corrupted, &(unsigned char){(unsigned char)(i * 167 + 128)}, 1);
    return true;
}

static bool append(const char *good, const char *detail, struct buffer *corrupted)
{
    buffer_format(corrupted, "%s%s%s", good, text_ends(good, "\n") ? "" : "\n", detail);
    return true;
}

static bool cut_in_half(const char *good, const char *detail, struct buffer *corrupted)
{
    (void)detail;
    size_t end = strlen(good);
    while (end && is_blank(good[end - 1]))
        end--;
    /* Between tokens, since half of a real number may be close enough. */
    for (end /= 2; end && !is_blank(good[end]);)
        end--;
    buffer_add(corrupted, good, end);
    return end > strspn(good, BLANKS);
}

static bool double_first(const char *good, const char *detail, struct buffer *corrupted)
{
    const char *found = strstr(good, detail);
    if (found)
        buffer_format(corrupted, "%.*s%s%s", (int)(found - good), good, detail, found);
    return found;
}

static bool pad_first_number(const char *good, const char *detail, struct buffer *corrupted)
{
    buffer_format(corrupted, "%s%s", detail, good);
    return is_digit(*good);
}

/* With `kept` of them left as they are: a checker that reads a count first gets further. */
static bool replace_numbers(const char *good, const char *number, int kept,
                            struct buffer *corrupted)
{
    bool changed = false;
    while (*good) {
        size_t blanks = strspn(good, BLANKS), length = strcspn(good + blanks, BLANKS);
        bool replaced = length && strspn(good + blanks, "0123456789.-") == length &&
                        is_digit(good[blanks + length - 1]) && kept-- <= 0;
        buffer_add(corrupted, good, blanks + (replaced ? 0 : length));
        if (replaced)
            buffer_add_text(corrupted, number);
        changed |= replaced;
        good += blanks + length;
    }
    return changed;
}

static bool every_number(const char *good, const char *detail, struct buffer *corrupted)
{
    return replace_numbers(good, detail, 0, corrupted);
}

static bool later_numbers(const char *good, const char *detail, struct buffer *corrupted)
{
    return replace_numbers(good, detail, 1, corrupted);
}

const struct corruption input_corruptions[] = {
    {"garbage", replace_all, GARBAGE, false},
    {"an empty file", replace_all, "", false},
    {"random bytes", every_byte, NULL, false},
    {"garbage after the end", append, GARBAGE, false},
    {"a doubled space", double_first, " ", false},
    {"a blank line too many", double_first, "\n", false},
    {"leading zeros", pad_first_number, "0000000000", false},
    {0},
};

const struct corruption output_corruptions[] = {
    {"an empty output", replace_all, "", false},
    {"garbage", replace_all, GARBAGE, false},
    {"random bytes", every_byte, NULL, false},
    {"a truncated answer", cut_in_half, NULL, false},
    {"extra tokens after the answer", append, "1 extra\n", false},
    {"huge numbers", every_number, HUGE_NUMBER, false},
    {"nan for each number", every_number, "nan", false},
    {"2147483647 for each number", every_number, "2147483647", true},
    {"-1 for each number", every_number, "-1", true},
    {"0 for each number", every_number, "0", true},
    {"huge numbers after the first", later_numbers, HUGE_NUMBER, true},
    {"2147483647 for each number after the first", later_numbers, "2147483647", true},
    {"-2147483648 for each number after the first", later_numbers, "-2147483648", true},
    {0},
};
