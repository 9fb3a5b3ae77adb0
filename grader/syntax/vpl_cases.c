/* Reading vpl_evaluate.cases as VPL's own evaluator does. */
#include "syntax/vpl_cases.h"

#include "base/buffer.h"
#include "base/near_miss.h"
#include "base/text.h"

#include <ctype.h>

enum { MOST_CASES = 10000, LONGEST_KEY = 32 };

/* The first three end an input, and the first four an output. */
enum key {
    CASE,
    OUTPUT,
    GRADE_REDUCTION,
    INPUT,
    FAIL_MESSAGE,
    PROGRAM,
    ARGUMENTS,
    EXIT_CODE,
    VARIATION,
    INPUT_END,
    OUTPUT_END,
    UNKNOWN,
    NO_KEY
};

static const char *const keys[] = {
    "case",        "output",       "gradereduction",   "input",
    "failmessage", "programtorun", "programarguments", "expectedexitcode",
    "variation",   "inputend",     "outputend",        NULL};

struct parsing {
    struct arena *arena;
    struct vpl_cases *cases;
    struct vpl_case open;
    bool in_case;
    enum key block; /* INPUT or OUTPUT while its lines go on; else NO_KEY */
    struct buffer input, output;
    const char *input_end, *output_end; /* the markers that close them, or "" */
};

static void drop_parsing(struct parsing *parsing)
{
    buffer_free(&parsing->input);
    buffer_free(&parsing->output);
}

/* Only the letters before the first = count. */
static enum key key_of(const char *line, char letters[LONGEST_KEY])
{
    size_t count = 0, index = UNKNOWN;
    for (; *line && *line != '='; line++) {
        if (isalpha((unsigned char)*line) && count + 1 < LONGEST_KEY)
            letters[count++] = *line;
    }
    letters[count] = '\0';
    list_choose(keys, letters, &index, IGNORE_ERROR);
    return *line ? (enum key)index : NO_KEY;
}

/* An output that no marker closes loses its last line end. */
static void end_block(struct parsing *parsing, bool by_marker)
{
    struct buffer *output = &parsing->output;
    if (parsing->block == OUTPUT)
        *ARENA_PUSH(parsing->arena, parsing->open.outputs, parsing->open.output_count) =
            arena_format(parsing->arena, "%.*s", (int)output->length - !by_marker,
                         buffer_text(output));
    buffer_free(output);
    parsing->block = NO_KEY;
}

static const char *marker_of(const struct parsing *parsing)
{
    return parsing->block == INPUT ? parsing->input_end : parsing->output_end;
}

static void add_to_block(struct parsing *parsing, const char *text)
{
    const char *marker = *marker_of(parsing) ? strstr(text, marker_of(parsing)) : NULL;
    buffer_format(parsing->block == INPUT ? &parsing->input : &parsing->output, "%.*s%s",
                  (int)(marker ? (size_t)(marker - text) : strlen(text)), text, marker ? "" : "\n");
    if (marker)
        end_block(parsing, true);
}

static void end_case(struct parsing *parsing)
{
    if (!parsing->in_case)
        return;
    parsing->open.input = arena_text(parsing->arena, buffer_text(&parsing->input));
    *ARENA_PUSH(parsing->arena, parsing->cases->items, parsing->cases->count) = parsing->open;
    parsing->open = (struct vpl_case){0};
    buffer_free(&parsing->input);
}

static void take_key(struct parsing *parsing, enum key key, char *value, size_t line)
{
    struct vpl_case *open = &parsing->open;
    const char **const fields[] = {[CASE] = &open->name,
                                   [GRADE_REDUCTION] = &open->grade_reduction,
                                   [FAIL_MESSAGE] = &open->fail_message,
                                   [PROGRAM] = &open->program,
                                   [ARGUMENTS] = &open->arguments,
                                   [EXIT_CODE] = &open->exit_code,
                                   [VARIATION] = &open->variation,
                                   [INPUT_END] = &parsing->input_end,
                                   [OUTPUT_END] = &parsing->output_end};
    if (key == CASE)
        end_case(parsing);
    parsing->in_case |= key <= INPUT;
    open->line = open->line ? open->line : line;
    if (key == INPUT || key == OUTPUT) {
        parsing->block = key;
        add_to_block(parsing, value);
    } else {
        *fields[key] = arena_text(parsing->arena, text_trim(value));
    }
}

static bool take_line(struct parsing *parsing, char *line, size_t number, struct error *err)
{
    char letters[LONGEST_KEY];
    enum key key = key_of(line, letters);
    if (parsing->block != NO_KEY) {
        if (*marker_of(parsing) || key > (parsing->block == INPUT ? GRADE_REDUCTION : INPUT)) {
            if (!*marker_of(parsing) && key < UNKNOWN && !parsing->open.swallowed_line)
                parsing->open.swallowed_line = number;
            add_to_block(parsing, line);
            return true;
        }
        end_block(parsing, false);
    }
    if (key < UNKNOWN)
        take_key(parsing, key, strchr(line, '=') + 1, number);
    if (key == UNKNOWN && !strchr("#/", line[strspn(line, BLANKS)])) {
        const char *meant = near_miss(letters, keys);
        return fail(err, 0, "line %zu: VPL's default evaluator has no key \"%s\"; %s%s", number,
                    letters, meant ? "write " : "remove the line", meant ? meant : "");
    }
    return parsing->cases->count < MOST_CASES ||
           fail(err, 0, "it has more than %d cases", MOST_CASES);
}

bool vpl_cases_parse(struct lines *lines, struct arena *arena, struct vpl_cases *cases,
                     struct error *err)
{
    SCOPED(drop_parsing)
    struct parsing parsing = {
        .arena = arena, .cases = cases, .block = NO_KEY, .input_end = "", .output_end = ""};
    *cases = (struct vpl_cases){0};
    for (char *line; (line = lines_next_raw(lines));) {
        if (!take_line(&parsing, line, lines->number, err))
            return false;
    }
    end_block(&parsing, false);
    end_case(&parsing);
    return true;
}
