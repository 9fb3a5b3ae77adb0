/* Reading the command line. Options may stand anywhere before a "--". */
#include "cli/arguments.h"

#include "base/text.h"

static const struct option_row *find_option(const char *word)
{
    word = text_is(word, "-h") ? "--help" : text_is(word, "-j") ? "--jobs" : word;
    size_t length = strcspn(word, "=");
    for (const struct option_row *option = options; option->name; option++) {
        if (strlen(option->name) == length && !strncmp(option->name, word, length))
            return option;
    }
    return NULL;
}

/* Moves `word` on to the value if that stands apart. */
static bool read_option(const struct option_row *option, char ***word, struct arguments *arguments,
                        struct error *err)
{
    const char *value = strchr(**word, '=');
    if (value && !option->value)
        return fail(err, 0, "%s takes no value", option->name);
    const char *next = (*word)[1];
    bool left_out = !option->value || (*option->value == '[' && (!next || *next == '-'));
    if (value)
        value++;
    else if (!left_out && !(value = *++*word))
        return fail(err, 0, "%s needs a value: %s %s", option->name, option->name, option->value);
    return option->read(value, (char *)arguments + option->offset, err) ||
           fail_in(err, "%s", option->name);
}

static bool read_operand(const char *word, struct arguments *arguments, struct error *err)
{
    if (arguments->command) {
        list_add(&arguments->operands, word);
        return true;
    }
    for (const struct command *command = commands; command->name; command++) {
        if (text_is(command->name, word))
            arguments->command = command;
    }
    arguments->help = arguments->help || text_is(word, "help");
    return arguments->command || text_is(word, "help") ||
           fail(err, 0, "unknown command \"%s\"; see `grader --help`", word);
}

static bool check_call(const struct arguments *arguments, const char *const *used,
                       struct error *err)
{
    const struct command *command = arguments->command;
    if (arguments->help || arguments->version)
        return true;
    if (!command)
        return fail(err, 0, "no command given; see `grader --help`");
    EACH (name, used) {
        if (!(find_option(*name)->commands & command->bit))
            return fail(err, 0, "%s does not apply to %s; see `grader %s --help`", *name,
                        command->name, command->name);
    }
    size_t count = arguments->operands.count;
    if (count < command->least_operands || count > command->most_operands)
        return fail(err, 0, "usage: grader %s %s; see `grader %s --help`", command->name,
                    command->operands, command->name);
    return true;
}

bool arguments_read(char **argv, struct arguments *arguments, struct error *err)
{
    SCOPED(list_free) struct list used = {0};
    bool options_ended = false;
    for (char **word = argv + 1; *word; word++) {
        const struct option_row *option = find_option(*word);
        if (options_ended || **word != '-' || text_is(*word, "-")) {
            if (!read_operand(*word, arguments, err))
                return false;
        } else if (text_is(*word, "--")) {
            options_ended = true;
        } else if (!option) {
            return fail(err, 0, "unknown option %s; see `grader --help`", *word);
        } else {
            list_add(&used, option->name);
            if (!read_option(option, &word, arguments, err))
                return false;
        }
    }
    arguments->request.operands = arguments->operands.items;
    return check_call(arguments, used.items, err);
}

void arguments_free(struct arguments *arguments)
{
    list_free(&arguments->operands);
    list_free(&arguments->outs);
}
