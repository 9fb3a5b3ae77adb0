/* Working out the values and tests of a Checktestdata script. */
#include "jury/checktestdata/evaluate.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/text.h"

enum { WORK_PER_LOOK = 4096, MOST_GIB = 1 };

#define GIVE_UP(machine, ...)                                                                      \
    ((machine)->is_past_limit = true, fail((machine)->why, 0, __VA_ARGS__))

bool machine_spend(struct machine *machine, size_t bytes)
{
    machine->work += 1 + bytes;
    if (machine->work < WORK_PER_LOOK)
        return true;
    machine->work = 0;
    return (clock_thread_us() <= machine->deadline_us && !interrupted()) ||
           GIVE_UP(machine, "it was stopped after %g s", (double)machine->cpu_us / SECOND_US);
}

bool machine_hold(struct machine *machine, size_t before, size_t now)
{
    machine->bytes += now - before;
    return machine->bytes <= MOST_GIB * GIB || GIVE_UP(machine, "it needs over %d GiB", MOST_GIB);
}

static bool has_too_many_digits(struct machine *machine)
{
    return GIVE_UP(machine, "a number has over %d digits", VALUE_MOST_DIGITS);
}

bool machine_set_number(struct machine *machine, struct value *value, const char *bytes,
                        size_t length)
{
    return (value_set_number(value, bytes, length) || has_too_many_digits(machine)) &&
           machine_spend(machine, value_bytes(value));
}

static bool make_key(struct machine *machine, const struct node *variable, struct buffer *key)
{
    EACH_IN (index, variable->args.items, variable->args.count) {
        SCOPED(value_free) struct value value = value_new();
        if (!evaluate_as(machine, VALUE_INTEGER, *index, &value))
            return false;
        value_encode(&value, key);
        buffer_add_text(key, ",");
        if (key->length > VALUE_MOST_DIGITS)
            return has_too_many_digits(machine);
    }
    return true;
}

bool machine_assign(struct machine *machine, const struct node *variable, const struct value *value)
{
    SCOPED(buffer_free) struct buffer key = {0};
    if (!make_key(machine, variable, &key))
        return false;
    struct variable *target = &machine->variables[variable->slot];
    size_t before = target->bytes;
    variable_set(target, &key, value, machine->script->names[variable->slot].is_searched);
    return machine_hold(machine, before, target->bytes);
}

void machine_unset(struct machine *machine, size_t slot)
{
    machine->bytes -= machine->variables[slot].bytes;
    variable_unset(&machine->variables[slot]);
}

static bool is_unset(struct machine *machine, const struct node *variable)
{
    return fail(machine->why, 0, "%.100s%s has no value", variable->text,
                variable->args.count ? "[...]" : "");
}

static bool look_up(struct machine *machine, const struct node *node, struct value *value)
{
    SCOPED(buffer_free) struct buffer key = {0};
    if (!make_key(machine, node, &key))
        return false;
    const struct element *element =
        variable_find(&machine->variables[node->slot], buffer_text(&key), key.length);
    if (!element)
        return is_unset(machine, node);
    value_decode(value, element->kind, element->code, element->code_length);
    return true;
}

/* The left one first, so that a long chain of operators holds few values at once. */
static bool compute(struct machine *machine, const struct node *node, struct value *value)
{
    SCOPED(value_free) struct value right = value_new();
    if (!evaluate_as(machine, VALUE_FLOAT, node->args.items[0], value) ||
        !evaluate_as(machine, VALUE_FLOAT, node->args.items[1], &right))
        return false;
    enum arithmetic outcome = value_compute(*node->text, value, &right);
    if (outcome == ARITHMETIC_UNDEFINED)
        return fail(machine->why, 0, "%s is not defined for these numbers", node->text);
    return outcome == ARITHMETIC_DONE || has_too_many_digits(machine);
}

bool evaluate(struct machine *machine, const struct node *node, struct value *value)
{
    bool known = true;
    if (node->kind == NODE_NUMBER)
        return machine_set_number(machine, value, node->text, node->length);
    if (node->kind == NODE_TEXT)
        value_set_text(value, node->text, node->length);
    else if (node->kind == NODE_VARIABLE)
        known = look_up(machine, node, value);
    else if (node->kind == NODE_ARITHMETIC)
        known = compute(machine, node, value);
    else
        known = evaluate_as(machine, VALUE_STRING, node->args.items[0], value);
    if (!known || !machine_spend(machine, value_bytes(value)))
        return false;
    if (node->kind == NODE_STRLEN)
        value_set_count(value, value->text.length);
    return true;
}

bool evaluate_as(struct machine *machine, enum value_kind kind, const struct node *node,
                 struct value *value)
{
    return evaluate(machine, node, value) &&
           (value_kind_suits(value->kind, kind) ||
            fail(machine->why, 0, "the script has another kind of value where it needs %s",
                 value_kind_name(kind)));
}

bool evaluate_count(struct machine *machine, const struct node *node, uint64_t *count)
{
    SCOPED(value_free) struct value value = value_new();
    return evaluate_as(machine, VALUE_INTEGER, node, &value) &&
           (value_get_count(&value, count) ||
            fail(machine->why, 0, "a count is negative or too large"));
}

static bool compare(struct machine *machine, const struct node *node, bool *holds)
{
    SCOPED(value_free) struct value left = value_new();
    SCOPED(value_free) struct value right = value_new();
    if (!evaluate(machine, node->args.items[0], &left) ||
        !evaluate_as(machine, GREATER(left.kind, VALUE_FLOAT), node->args.items[1], &right))
        return false;
    int order = value_compare(&left, &right);
    *holds = text_is(node->text, "!=") ? order != 0
                                       : strchr(node->text, "<=>"[ORDER(order, 0) + 1]) != NULL;
    return true;
}

static int by_digest(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct digest));
}

/* The variables must have the same indexes, and no two indexes the same values in all of them. */
static bool are_unique(struct machine *machine, struct nodes names, bool *holds)
{
    const struct variable *first = &machine->variables[names.items[0]->slot];
    *holds = true;
    EACH_IN (name, names.items, names.count) {
        if (!machine->variables[(*name)->slot].count)
            return is_unset(machine, *name);
        *holds &= machine->variables[(*name)->slot].count == first->count;
    }
    SCOPED(drop_memory) struct digest *tuples = xcalloc(first->count + 1, sizeof *tuples);
    for (size_t i = 0; i < first->count && *holds; i++) {
        struct hash hash = {0};
        for (size_t column = 0; column < names.count && *holds; column++) {
            const struct element *element =
                variable_find(&machine->variables[names.items[column]->slot],
                              first->elements[i]->key, first->elements[i]->key_length);
            *holds = element != NULL;
            if (element && !machine_spend(machine, element->code_length))
                return false;
            if (element)
                hash_bytes(&hash, element->code, element->code_length);
        }
        tuples[i] = hash_finish(&hash);
    }
    SORT(tuples, first->count, by_digest);
    for (size_t i = 1; i < first->count; i++)
        *holds &= by_digest(&tuples[i - 1], &tuples[i]) != 0;
    return true;
}

static bool is_in_array(struct machine *machine, struct nodes args, bool *holds)
{
    SCOPED(value_free) struct value value = value_new();
    const struct variable *array = &machine->variables[args.items[1]->slot];
    if (!evaluate(machine, args.items[0], &value))
        return false;
    *holds = variable_holds(array, &value);
    return array->count || is_unset(machine, args.items[1]);
}

static bool matches_next(struct machine *machine, const struct node *characters, bool *holds)
{
    SCOPED(value_free) struct value value = value_new();
    if (!evaluate_as(machine, VALUE_STRING, characters, &value))
        return false;
    *holds =
        machine->at < machine->end && memchr(value.text.bytes, *machine->at, value.text.length);
    return true;
}

bool evaluate_test(struct machine *machine, const struct node *node, bool *holds)
{
    const struct node *const *args = node->args.items;
    switch (node->kind) {
    case NODE_NOT:
        if (!evaluate_test(machine, args[0], holds))
            return false;
        *holds = !*holds;
        return true;
    case NODE_AND:
    case NODE_OR:
        return evaluate_test(machine, args[0], holds) &&
               (*holds == (node->kind == NODE_OR) || evaluate_test(machine, args[1], holds));
    case NODE_COMPARISON:
        return compare(machine, node, holds);
    case NODE_UNIQUE:
        return are_unique(machine, node->args, holds);
    case NODE_INARRAY:
        return is_in_array(machine, node->args, holds);
    case NODE_MATCH:
        return matches_next(machine, args[0], holds);
    default:
        *holds = machine->at == machine->end;
        return machine_spend(machine, 0);
    }
}
