/* The members of the results document that come from `grader harden`. */
#include "report/json/parts.h"

static const struct field hardening_fields[] = {
    {"problem", AS_TEXT, IS_REQUIRED, offsetof(struct hardening, problem)},
    {"seed", AS_LARGE, IS_USUAL, offsetof(struct hardening, seed)},
    {"validated", AS_FLAG, IS_USUAL, offsetof(struct hardening, validated)},
    {"changes", AS_SIZE, IS_USUAL, offsetof(struct hardening, changes)},
    {"graded", AS_SIZE, IS_USUAL, offsetof(struct hardening, graded)},
    {"graded_earlier", AS_SIZE, IS_USUAL, offsetof(struct hardening, graded_earlier)},
    {"graded_jointly", AS_SIZE, IS_USUAL, offsetof(struct hardening, graded_jointly)},
    {"partly_graded", AS_SIZE, IS_USUAL, offsetof(struct hardening, partly_graded)},
    {"not_compiled", AS_SIZE, IS_USUAL, offsetof(struct hardening, not_compiled)},
    {"same_program", AS_SIZE, IS_USUAL, offsetof(struct hardening, same_program)},
    {"caught", AS_SIZE, IS_USUAL, offsetof(struct hardening, caught)},
    {"slow", AS_SIZE, IS_USUAL, offsetof(struct hardening, slow)},
    {"flaky", AS_SIZE, IS_USUAL, offsetof(struct hardening, flaky)},
    {"lucky", AS_SIZE, IS_USUAL, offsetof(struct hardening, lucky)},
    {"inputs", AS_SIZE, IS_USUAL, offsetof(struct hardening, inputs)},
    {"inputs_tried", AS_SIZE, IS_USUAL, offsetof(struct hardening, inputs_tried)},
    {"suspects", AS_SIZE, IS_USUAL, offsetof(struct hardening, suspects)},
    {"unbroken_suspects", AS_SIZE, IS_USUAL, offsetof(struct hardening, unbroken_suspects)},
    {"new_tests", AS_SIZE, IS_USUAL, offsetof(struct hardening, new_tests)},
    {"more_tests", AS_SIZE, IS_USUAL, offsetof(struct hardening, more_tests)},
    {"shape", AS_TEXT, IS_USUAL, offsetof(struct hardening, shape)},
    {0},
};

static const struct field bound_fields[] = {
    {"subtask", AS_TEXT, IS_USUAL, offsetof(struct bound_row, subtask)},
    {"value", AS_TEXT, IS_REQUIRED, offsetof(struct bound_row, value)},
    {"allowed_least", AS_TEXT, IS_USUAL, offsetof(struct bound_row, least.allowed)},
    {"allowed_most", AS_TEXT, IS_USUAL, offsetof(struct bound_row, most.allowed)},
    {"reached_least", AS_TEXT, IS_USUAL, offsetof(struct bound_row, least.reached)},
    {"reached_most", AS_TEXT, IS_USUAL, offsetof(struct bound_row, most.reached)},
    {"least_unreached", AS_FLAG, IS_USUAL, offsetof(struct bound_row, least.unreached)},
    {"most_unreached", AS_FLAG, IS_USUAL, offsetof(struct bound_row, most.unreached)},
    {0},
};

#define AT(member) offsetof(struct hole, member)

static const struct field hole_fields[] = {
    {"kind", AS_TEXT, IS_SPARSE, AT(kind)},
    {"line", AS_LARGE, IS_REQUIRED, AT(line)},
    {"change", AS_TEXT, IS_USUAL, AT(change)},
    {"time_ms", AS_MILLISECONDS, IS_SPARSE, AT(time_us)},
    {"limit_ms", AS_MILLISECONDS, IS_SPARSE, AT(limit_us)},
    {"stopped", AS_FLAG, IS_SPARSE, AT(stopped)},
    {"file", AS_TEXT, IS_REQUIRED, AT(file)}, /* a disagreement has the members from here on */
    {"input", AS_TEXT, IS_REQUIRED, AT(input)},
    {"input_base64", AS_EXACT, IS_SPARSE, AT(input)},
    {"input_base64", AS_RAW, IS_SPARSE, AT(raw_input)},
    {"verdict", AS_VERDICT, IS_REQUIRED, AT(verdict)},
    {"message", AS_MESSAGE, IS_USUAL, AT(message)},
    {"expected", AS_TEXT, IS_USUAL, AT(expected)},
    {"found", AS_TEXT, IS_USUAL, AT(found)},
    {"expected_excerpt", AS_EXCERPT, IS_SPARSE, AT(expected_part)},
    {"found_excerpt", AS_EXCERPT, IS_SPARSE, AT(found_part)},
    {0},
};

static const struct field survivor_fields[] = {
    {"file", AS_TEXT, IS_REQUIRED, AT(file)},
    {"line", AS_LARGE, IS_REQUIRED, AT(line)},
    {"change", AS_TEXT, IS_REQUIRED, AT(change)},
    {"message", AS_MESSAGE, IS_USUAL, AT(message)},
    {0},
};

static const struct field unrun_fields[] = {
    {"file", AS_TEXT, IS_REQUIRED, AT(file)},
    {"line", AS_LARGE, IS_REQUIRED, AT(line)},
    {"text", AS_TEXT, IS_REQUIRED, AT(text)},
    {0},
};

static const struct {
    const char *key;
    const struct field *fields;
    size_t offset;
} lists[] = {
    {"holes", hole_fields, offsetof(struct hardening, holes)},
    {"disagreements", hole_fields + 6, offsetof(struct hardening, disagreements)},
    {"survivors", survivor_fields, offsetof(struct hardening, survivors)},
    {"unrun_lines", unrun_fields, offsetof(struct hardening, unrun_lines)},
};

void json_print_hardening(const struct results *results, FILE *out)
{
    if (!results->hardening)
        return;
    fputs(",\n \"hardening\":", out);
    json_print(fields_to_json(hardening_fields, results->hardening), false, out);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct hole_list *list =
            (const void *)((const char *)results->hardening + lists[i].offset);
        JSON_PRINT_LIST(lists[i].key, lists[i].fields, list->items, list->count, out);
    }
    JSON_PRINT_LIST("bounds", bound_fields, results->hardening->bounds,
                    results->hardening->bound_count, out);
}

bool json_read_hardening(const cJSON *root, struct results *results, struct error *err)
{
    struct arena *arena = &results->arena;
    const cJSON *head = json_member(root, "hardening");
    if (!head)
        return true;
    struct hardening *hardening = arena_alloc(arena, sizeof *hardening);
    if (!fields_from_json(hardening_fields, head, arena, hardening, err))
        return fail_in(err, "hardening");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        struct hole_list *list = (void *)((char *)hardening + lists[i].offset);
        if (!JSON_READ_LIST(root, lists[i].key, lists[i].fields, arena, list->items, list->count,
                            err))
            return false;
    }
    results->hardening = hardening;
    return JSON_READ_LIST(root, "bounds", bound_fields, arena, hardening->bounds,
                          hardening->bound_count, err);
}
