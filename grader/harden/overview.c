/* Reading testlib's overview log. */
#include "harden/overview.h"

#include "base/text.h"
#include "harden/bounds.h"
#include "jury/validate.h"

static bool uses_testlib(const struct tool *validator)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    struct error ignored; /* it was built from the same files */
    bool uses = false;
    bool gathered = bundle_gather(&validator->source, &bundle, &ignored);
    for (size_t i = 0; gathered && i < bundle.file_count; i++)
        uses |= bundle.files[i].is_source && strstr(bundle.files[i].bytes, "registerValidation");
    return uses;
}

struct logs {
    const struct subtask *subtask;
    const struct tool *validator;
    struct buffer *of_tests;
    _Atomic size_t asked;
};

static const struct subtask *holder(const struct harden *harden, const struct subtask *subtask,
                                    size_t test)
{
    for (size_t i = 0; i < harden->subtask_count; i++) {
        if (harden->subtasks[i].last_alike == subtask && harden->subtasks[i].holds[test])
            return &harden->subtasks[i];
    }
    return NULL;
}

/* A test of a required subtask is held against the bounds of the one that requires it. */
static void ask(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    struct logs *logs = context;
    const struct subtask *subtask = holder(harden, logs->subtask, index);
    const struct test *own = &harden_problem(harden)->tests[index];
    struct test test = subtask && subtask->name ? *subtask->like : *own;
    struct error err;
    test.input = own->input;
    if (subtask && !validate_overview(pool, &harden->programs.jury, logs->validator, &test,
                                      &logs->of_tests[index], &err))
        harden_note(harden, &harden->fault, "%s", err.text);
    logs->asked++;
}

static struct variable *find_variable(struct harden *harden, struct subtask *subtask,
                                      const char *name)
{
    for (size_t i = 0; i < subtask->variable_count; i++) {
        if (text_is(subtask->variables[i].name, name))
            return &subtask->variables[i];
    }
    struct variable *added =
        ARENA_PUSH(&harden->arena, subtask->variables, subtask->variable_count);
    added->name = arena_text(&harden->arena, name);
    return added;
}

/* `"n": min-value-hit max-value-hit`, and in later versions `constant-bounds "n": 1 ?`. */
static void read_line(struct harden *harden, struct subtask *subtask, const char *line)
{
    const char *start = strchr(line, '"'), *end = strrchr(line, '"');
    bool has_bounds = text_starts(line, "constant-bounds \"");
    if (start == end || end[1] != ':' || (start != line && !has_bounds))
        return;
    SCOPED(drop_text) char *name = xstrndup(start + 1, (size_t)(end - start - 1));
    struct variable *variable = find_variable(harden, subtask, name);
    SCOPED(list_free) struct list words = list_of_pieces(end + 2, BLANKS);
    variable->hit[SIDE_LEAST] |= list_has(words.items, "min-value-hit");
    variable->hit[SIDE_MOST] |= list_has(words.items, "max-value-hit");
    for (size_t side = 0; has_bounds && words.count == 2 && side < 2; side++) {
        const char **bound = &variable->bounds[side];
        /* One that differs from test to test is no constant. */
        if (!*bound || !text_is(*bound, words.items[side]))
            *bound = *bound ? "?" : arena_text(&harden->arena, words.items[side]);
    }
}

static void read_subtask(struct harden *harden, const struct tool *validator,
                         struct subtask *subtask)
{
    size_t count = harden_problem(harden)->test_count;
    SCOPED(drop_memory) struct buffer *of_tests = xcalloc(count, sizeof *of_tests);
    struct logs logs = {subtask, validator, of_tests, 0};
    harden_each(harden, 0, count, ask, &logs);
    for (size_t i = 0; i < count; i++) {
        SCOPED(list_free) struct list lines = {0};
        list_split(&lines, logs.asked == count ? buffer_text(&of_tests[i]) : "", "\n");
        EACH (line, lines.items)
            read_line(harden, subtask, *line);
        buffer_free(&of_tests[i]);
    }
}

void overview_read(struct harden *harden)
{
    const struct jury *jury = &harden_problem(harden)->jury;
    for (const struct tool *validator = jury->validators;
         harden->has_validator && validator < jury->validators + jury->validator_count;
         validator++) {
        if (!jury_built(&harden->programs.jury, &validator->source) || !uses_testlib(validator))
            continue;
        for (size_t i = harden->subtask_count; i-- > 0;) {
            if (!harden->shape || subtask_stands_alone(harden, &harden->subtasks[i]))
                read_subtask(harden, validator, &harden->subtasks[i]);
        }
    }
}
