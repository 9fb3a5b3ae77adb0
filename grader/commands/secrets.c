/*
 * Hiding the jury's code in messages. It goes by what the code holds and not by the form of a
 * message, so that it holds for every compiler and runtime.
 */
#include "commands/secrets.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>

#define HIDDEN_LINE "    (the jury's code is not shown)\n"
#define HIDDEN_VALUE "#"

/* In bytes. Anything shorter is in too many messages by chance. */
enum { SHORTEST_QUOTE = 8, SHORTEST_VALUE = 3 };

struct secrets {
    struct list files;  /* their names */
    struct list lines;  /* without white space */
    struct list values; /* numbers, and the insides of strings */
    struct buffer own;  /* the contestant's code, without white space */
};

static void drop_secrets(struct secrets *secrets)
{
    list_free(&secrets->files);
    list_free(&secrets->lines);
    list_free(&secrets->values);
    buffer_free(&secrets->own);
}

static char *without_blanks(const char *text)
{
    char *copy = xstrdup(text), *to = copy;
    for (; *text; text++) {
        if (!is_blank(*text))
            *to++ = *text;
    }
    *to = '\0';
    return copy;
}

/* As it is written, and as a program would print it: 1_000 and 0x3e8 are 1000 too. */
static void add_number(const char *start, struct list *values)
{
    bool is_hex = text_starts(start, "0x") || text_starts(start, "0X");
    size_t length =
        is_hex ? 2 + strspn(start + 2, "0123456789abcdefABCDEF_'") : strspn(start, "0123456789_'");
    while (!isalnum((unsigned char)start[length - 1]))
        length--;
    SCOPED(drop_text) char *written = xstrndup(start, length);
    SCOPED(drop_text) char *joined = text_replace(written, "_", "");
    SCOPED(drop_text) char *digits = text_replace(joined, "'", "");
    list_add(values, written);
    list_take(values, xformat("%llu", strtoull(digits, NULL, is_hex ? 16 : 10)));
}

/* The name of a module is no secret, and messages about it are needed. */
static bool names_a_module(const char *line, const char *string)
{
    SCOPED(drop_text) char *before = xstrndup(line, (size_t)(string - line));
    EACH (word, LIST("#include", "require(", "require_relative", "import", "from")) {
        if (text_ends(text_trim(before), *word))
            return true;
    }
    return false;
}

static void add_values(const char *line, struct list *values)
{
    for (const char *at = line; *at; at++) {
        if (is_digit(*at) && (at == line || !is_word_char(at[-1])))
            add_number(at, values);
    }
    for (const char *open = line; (open = strpbrk(open, "\"'`")); open++) {
        const char *close = open + 1;
        while (*close && *close != *open)
            close += *close == '\\' && close[1] ? 2 : 1;
        if (*close && close - open > SHORTEST_VALUE && !names_a_module(line, open))
            list_take(values, xstrndup(open + 1, (size_t)(close - open - 1)));
        open = *close ? close : open;
    }
}

static void add_code(struct secrets *secrets, const char *code, const char *const *substitutions)
{
    SCOPED(drop_text) char *text = xstrdup(code);
    for (const char *const *pair = substitutions; pair && pair[0]; pair += 2) {
        SCOPED(drop_text) char *before = text;
        text = text_replace(before, pair[0], pair[1]);
    }
    SCOPED(list_free) struct list lines = list_of_pieces(text, "\n");
    EACH (line, lines.items) {
        SCOPED(drop_text) char *squeezed = without_blanks(*line);
        if (!strstr(buffer_text(&secrets->own), squeezed))
            list_add(&secrets->lines, squeezed);
        add_values(*line, &secrets->values);
    }
}

static void add_file(struct secrets *secrets, const struct added_file *file,
                     const char *const *substitutions)
{
    SCOPED(buffer_free) struct buffer code = {0};
    struct error ignored; /* then no build has read it either */
    clean_text_read(file->path, SIZE_MAX, &code, &ignored);
    list_add(&secrets->files, path_name(file->name));
    add_code(secrets, buffer_text(&code), substitutions);
}

static void gather(const struct problem *problem, const struct grading *grading,
                   struct secrets *secrets)
{
    for (size_t i = 0; i < grading->source_count; i++) {
        SCOPED(drop_text) char *squeezed = without_blanks(grading->sources[i].text);
        buffer_add_text(&secrets->own, squeezed);
    }
    for (size_t i = 0; i < problem->unit_tests.file_count; i++)
        add_file(secrets, &problem->unit_tests.files[i], NULL);
    for (size_t i = 0; i < problem->drivers.provide_count; i++)
        add_file(secrets, &problem->drivers.provides[i], NULL);
    for (size_t i = 0; i < problem->drivers.count; i++) {
        const struct driver *driver = &problem->drivers.items[i];
        for (size_t at = 0; at < driver->file_count; at++)
            add_file(secrets, &driver->files[at], problem->substitutions);
        if (driver->prefix)
            add_code(secrets, driver->prefix, NULL);
    }
}

/* A quote may follow a margin such as " 12 | ", and may be a part of a line. */
static bool quotes_code(const struct secrets *secrets, const char *line)
{
    SCOPED(drop_text) char *squeezed = without_blanks(line);
    size_t margin = strspn(squeezed, "0123456789>");
    const char *quote = squeezed[margin] == '|' ? squeezed + margin + 1 : squeezed;
    bool may_be_part =
        strlen(quote) >= SHORTEST_QUOTE && !strstr(buffer_text(&secrets->own), quote);
    EACH (code, secrets->lines.items) {
        if (text_is(quote, *code) || (strlen(*code) >= SHORTEST_QUOTE && strstr(quote, *code)) ||
            (may_be_part && strstr(*code, quote)))
            return true;
    }
    return false;
}

/* Where a message about one of the jury's files starts, past "driver.cpp:4:9"; or NULL. */
static const char *find_message(const struct secrets *secrets, const char *line)
{
    EACH (name, secrets->files.items) {
        const char *place = strstr(line, *name);
        if (!place)
            continue;
        place += strlen(*name);
        place += text_starts(place, "\", line ") ? strlen("\", line ") : 0;
        return place + strspn(place, ":0123456789");
    }
    return NULL;
}

/* The length of the longest value that starts at `at` and does not end inside a number. */
static size_t value_length(const struct secrets *secrets, const char *at, size_t shortest)
{
    size_t longest = 0;
    EACH (value, secrets->values.items) {
        size_t length = **value == *at && text_starts(at, *value) ? strlen(*value) : 0;
        bool runs_on = length && (is_digit(at[length - 1])
                                      ? is_digit(at[length])
                                      : is_word_char(at[length - 1]) && is_word_char(at[length]));
        if (length >= shortest && !runs_on)
            longest = GREATER(longest, length);
    }
    return longest;
}

static void add_without_values(const struct secrets *secrets, const char *line, struct buffer *out)
{
    const char *message = find_message(secrets, line);
    for (const char *at = line; *at;) {
        bool mid_word = at > line && is_word_char(at[-1]) && is_word_char(*at);
        size_t shortest = message && at >= message ? 1 : SHORTEST_VALUE;
        size_t length = mid_word ? 0 : value_length(secrets, at, shortest);
        buffer_add(out, length ? HIDDEN_VALUE : at, 1);
        at += GREATER(length, 1);
    }
}

/* NULL if there is nothing to hide. Our own sentence may come first, and is left as it is. */
static const char *hide(const struct secrets *secrets, const char *text, bool first_line_is_ours,
                        struct arena *arena)
{
    SCOPED(buffer_free) struct buffer out = {0};
    for (const char *at = text; at && *at;) {
        size_t length = strcspn(at, "\n");
        SCOPED(drop_text) char *line = xstrndup(at, length + (at[length] == '\n'));
        bool after_hidden = text_ends(buffer_text(&out), HIDDEN_LINE);
        bool is_pointer = !line[strspn(line, BLANKS "|^~")];
        if (first_line_is_ours && at == text)
            buffer_add_text(&out, line);
        else if (quotes_code(secrets, line) || (after_hidden && is_pointer))
            buffer_add_text(&out, after_hidden ? "" : HIDDEN_LINE);
        else
            add_without_values(secrets, line, &out);
        at += strlen(line);
    }
    return !text || text_is(text, buffer_text(&out)) ? NULL : arena_text(arena, buffer_text(&out));
}

void secrets_hide(const struct problem *problem, struct grading *grading)
{
    SCOPED(drop_secrets) struct secrets secrets = {0};
    bool is_silent = !grading->compile_message || !*grading->compile_message;
    if (!(problem->drivers.count || problem->drivers.provide_count ||
          problem->unit_tests.framework) ||
        (is_silent && grading_is_full(grading)))
        return;
    gather(problem, grading, &secrets);
    struct arena *arena = &grading->arena;
    grading->public_compile_message = hide(&secrets, grading->compile_message, false, arena);
    for (size_t i = 0; i < grading->test_count; i++) {
        struct test_result *test = &grading->tests[i];
        if (problem->tests[i].unit) /* its code is the test, which is public or not shown */
            continue;
        const char *message = hide(&secrets, test->public_message, true, arena);
        test->public_message = message ? message : test->public_message;
        if (test->sample && test->evidence)
            test->public_errors = hide(&secrets, test->evidence->errors.text, false, arena);
    }
}
