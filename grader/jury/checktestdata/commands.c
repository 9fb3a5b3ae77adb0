/* Carrying out the commands of a Checktestdata script on an input. */
#include "base/clock.h"
#include "base/text.h"
#include "jury/checktestdata/evaluate.h"
#include "jury/checktestdata/regex.h"

enum { SHOWN_INPUT = 30, SHOWN_COMMAND = 80 };

/* A command that fails leaves the input's place at its own start. */
struct check {
    struct machine machine;
    const struct node *command; /* the one at hand */
    struct compiled {
        struct regex regex;
        struct buffer source;
    } * patterns; /* by slot */
};

static bool finds_other(struct machine *machine)
{
    if (machine->at == machine->end)
        return fail(machine->why, 0, "found the end of the input");
    if (*machine->at == '\n')
        return fail(machine->why, 0, "found the end of the line");
    size_t length = GREATER(strcspn(machine->at, "\n"), 1);
    SCOPED(drop_text) char *found = text_visible(machine->at, length, SHOWN_INPUT);
    return fail(machine->why, 0, "found \"%s\"", found);
}

static bool read_bytes(struct machine *machine, const char *bytes, size_t length)
{
    if (length > (size_t)(machine->end - machine->at) || memcmp(machine->at, bytes, length) != 0)
        return finds_other(machine);
    machine->at += length;
    return true;
}

/* The end of the digits at `at`; NULL if there are none, or a zero leads others. */
static const char *skip_whole(const char *at)
{
    size_t count = strspn(at, DIGITS);
    return count && (count == 1 || *at != '0') ? at + count : NULL;
}

/* Takes the number that ends at `end`. The variable for it is the argument at `place`, if any. */
static bool take_number(struct machine *machine, const struct node *command, const char *end,
                        size_t place)
{
    enum value_kind kind = command->kind == NODE_INT ? VALUE_INTEGER : VALUE_FLOAT;
    size_t length = (size_t)(end - machine->at);
    SCOPED(value_free) struct value number = value_new();
    SCOPED(value_free) struct value bound = value_new();
    if (!machine_set_number(machine, &number, machine->at, length))
        return false;
    for (int side = 0; side < 2; side++) {
        if (!evaluate_as(machine, kind, command->args.items[side], &bound))
            return false;
        if (ORDER(value_compare(&number, &bound), 0) == (side ? 1 : -1)) {
            SCOPED(drop_text) char *found = text_excerpt(machine->at, length, SHOWN_INPUT);
            return fail(machine->why, 0, "%s is too %s", found, side ? "large" : "small");
        }
    }
    number.kind = kind;
    if (place < command->args.count &&
        !machine_assign(machine, command->args.items[place], &number))
        return false;
    machine->at = end;
    return true;
}

static bool read_integer(struct machine *machine, const struct node *command)
{
    const char *end = skip_whole(machine->at + (*machine->at == '-'));
    return end && !text_starts(machine->at, "-0") ? take_number(machine, command, end, 2)
                                                  : finds_other(machine);
}

static bool has_decimals(struct machine *machine, const struct node *command, size_t decimals)
{
    uint64_t least = 0, most = 0;
    return evaluate_count(machine, command->args.items[2], &least) &&
           evaluate_count(machine, command->args.items[3], &most) &&
           ((decimals >= least && decimals <= most) ||
            fail(machine->why, 0, "the number has %zu decimal%s", decimals,
                 decimals == 1 ? "" : "s"));
}

static bool read_float(struct machine *machine, const struct node *command)
{
    bool is_precise = command->kind == NODE_FLOATP;
    enum node_kind form = command->args.items[command->args.count - 1]->kind;
    const char *first = machine->at + (*machine->at == '-'), *point = skip_whole(first);
    if (!point || (*point == '.' && !is_digit(point[1])))
        return finds_other(machine);
    size_t decimals = *point == '.' ? strspn(point + 1, DIGITS) : 0;
    const char *end = point + (decimals ? 1 + decimals : 0);
    bool has_exponent = form != NODE_FIXED && (*end == 'e' || *end == 'E');
    if (has_exponent)
        end = skip_whole(end + 1 + (end[1] == '+' || end[1] == '-'));
    bool is_normal = *first != '0' && point == first + 1 && decimals;
    if (!end || (has_exponent ? is_precise && !is_normal : form == NODE_SCIENTIFIC))
        return finds_other(machine);
    return (!is_precise || has_decimals(machine, command, decimals)) &&
           take_number(machine, command, end, is_precise ? 4 : 2);
}

static bool read_string(struct machine *machine, const struct node *command)
{
    SCOPED(value_free) struct value value = value_new();
    return evaluate_as(machine, VALUE_STRING, command->args.items[0], &value) &&
           read_bytes(machine, value.text.bytes, value.text.length);
}

static bool have_pattern(struct machine *machine, struct compiled *compiled,
                         const struct buffer *source)
{
    if (compiled->regex.count && compiled->source.length == source->length &&
        !memcmp(compiled->source.bytes, source->bytes, source->length))
        return true;
    size_t before = compiled->regex.bytes + compiled->source.length;
    regex_free(&compiled->regex);
    compiled->source.length = 0;
    buffer_add(&compiled->source, source->bytes, source->length);
    return regex_compile(source, &compiled->regex, machine->why) &&
           machine_hold(machine, before, compiled->regex.bytes + source->length) &&
           machine_spend(machine, compiled->regex.bytes);
}

static bool watch_match(void *machine, size_t work)
{
    return machine_spend(machine, work);
}

static bool read_pattern(struct check *check, const struct node *command)
{
    struct machine *machine = &check->machine;
    struct compiled *compiled = &check->patterns[command->slot];
    SCOPED(value_free) struct value value = value_new();
    ssize_t length = 0;
    if (!evaluate_as(machine, VALUE_STRING, command->args.items[0], &value) ||
        !have_pattern(machine, compiled, &value.text) ||
        !regex_match(&compiled->regex, machine->at, (size_t)(machine->end - machine->at),
                     watch_match, machine, &length))
        return false;
    if (length < 0)
        return finds_other(machine);
    value_set_text(&value, machine->at, (size_t)length);
    if (command->args.count > 1 && !machine_assign(machine, command->args.items[1], &value))
        return false;
    machine->at += length;
    return true;
}

static bool set_variables(struct machine *machine, struct nodes args)
{
    SCOPED(value_free) struct value value = value_new();
    for (size_t i = 0; i < args.count; i += 2) {
        if (!evaluate(machine, args.items[i + 1], &value) ||
            !machine_assign(machine, args.items[i], &value))
            return false;
    }
    return true;
}

static bool run_all(struct check *check, struct nodes commands);

static bool run_loop(struct check *check, const struct node *loop)
{
    struct machine *machine = &check->machine;
    bool has_counter = loop->kind == NODE_REPI || loop->kind == NODE_WHILEI;
    bool has_test = loop->kind == NODE_WHILE || loop->kind == NODE_WHILEI;
    const struct node *bound = loop->args.items[has_counter];
    struct nodes separator = {loop->args.items + has_counter + 1,
                              loop->args.count - has_counter - 1};
    SCOPED(value_free) struct value counter = value_new();
    for (uint64_t turn = 0, turns = UINT64_MAX;; turn++) {
        bool holds = true;
        check->command = loop;
        value_set_count(&counter, turn);
        if (!machine_spend(machine, 0) ||
            (has_counter && !machine_assign(machine, loop->args.items[0], &counter)) ||
            (has_test ? !evaluate_test(machine, bound, &holds)
                      : !turn && !evaluate_count(machine, bound, &turns)))
            return false;
        if (!holds || turn == turns)
            return true;
        if ((turn && !run_all(check, separator)) || !run_all(check, loop->body))
            return false;
    }
}

static bool run_command(struct check *check, const struct node *command)
{
    struct machine *machine = &check->machine;
    bool holds = false;
    switch (command->kind) {
    case NODE_SPACE:
        return read_bytes(machine, " ", 1);
    case NODE_NEWLINE:
        return read_bytes(machine, "\n", 1);
    case NODE_EOF:
        return machine->at == machine->end || finds_other(machine);
    case NODE_INT:
        return read_integer(machine, command);
    case NODE_FLOAT:
    case NODE_FLOATP:
        return read_float(machine, command);
    case NODE_STRING:
        return read_string(machine, command);
    case NODE_REGEX:
        return read_pattern(check, command);
    case NODE_ASSERT:
        return evaluate_test(machine, command->args.items[0], &holds) &&
               (holds || fail(machine->why, 0, "it is false"));
    case NODE_SET:
        return set_variables(machine, command->args);
    case NODE_UNSET:
        EACH_IN (name, command->args.items, command->args.count)
            machine_unset(machine, (*name)->slot);
        return machine_spend(machine, command->args.count);
    case NODE_IF:
        return evaluate_test(machine, command->args.items[0], &holds) &&
               run_all(check, holds ? command->body : command->otherwise);
    default:
        return run_loop(check, command);
    }
}

static bool run_all(struct check *check, struct nodes commands)
{
    EACH_IN (command, commands.items, commands.count) {
        check->command = *command;
        if (!machine_spend(&check->machine, 0) || !run_command(check, *command))
            return false;
    }
    return true;
}

static void name_place(const struct check *check, const char *input)
{
    const struct node *command = check->command;
    struct error *why = check->machine.why;
    size_t line = text_line_at(input, check->machine.at),
           length = (size_t)(command->end - command->start);
    SCOPED(drop_text) char *words = text_excerpt(command->start, length, SHOWN_COMMAND);
    if (length)
        error_prefix(why, "%s, in line %zu, fails at line %zu of the input", words,
                     text_line_at(check->machine.script->text, command->start), line);
    else
        error_prefix(why, "the script ends, but the input goes on at line %zu", line);
}

static void drop_check(struct check *check)
{
    const struct ctd_script *script = check->machine.script;
    EACH_IN (variable, check->machine.variables, script->name_count)
        variable_unset(variable);
    EACH_IN (compiled, check->patterns, script->pattern_count) {
        regex_free(&compiled->regex);
        buffer_free(&compiled->source);
    }
    free(check->machine.variables);
    free(check->patterns);
}

enum ctd_outcome ctd_check(const struct ctd_script *script, const struct buffer *input,
                           int64_t cpu_us, struct error *why)
{
    const char *bytes = buffer_text(input);
    SCOPED(drop_check)
    struct check check = {
        .machine = {.script = script,
                    .at = bytes,
                    .end = bytes + input->length,
                    .variables = xcalloc(script->name_count + 1, sizeof(struct variable)),
                    .cpu_us = cpu_us,
                    .deadline_us = clock_thread_us() + cpu_us,
                    .why = why},
        .patterns = xcalloc(script->pattern_count + 1, sizeof(struct compiled))};
    if (run_all(&check, script->commands))
        return CTD_ACCEPTED;
    name_place(&check, bytes);
    return check.machine.is_past_limit ? CTD_PAST_LIMIT : CTD_REFUSED;
}
