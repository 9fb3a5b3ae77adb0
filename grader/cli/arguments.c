/* Reading the command line, with getopt_long. Options may stand anywhere before a "--". */
#include "cli/arguments.h"

#include "base/near_miss.h"
#include "base/text.h"

#include <getopt.h>

enum { OPERAND = 1, LONG_OPTION = 256 }; /* from getopt_long(), besides letters and errors */

static const struct {
    const char *letter, *name;
} aliases[] = {{"-h", "--help"}, {"-j", "--jobs"}};

/* The rows that mean something to one command, as getopt_long() wants them. */
struct syntax {
    struct buffer letters;
    struct option *names;
    size_t name_count;
};

const char *option_letter(const struct option_row *option)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (text_is(aliases[i].name, option->name))
            return aliases[i].letter;
    }
    return option->name[1] == '-' ? NULL : option->name;
}

/* The command's own row of that name, or else the first. */
static const struct option_row *find_option(const char *name, const struct command *command)
{
    const struct option_row *found = NULL;
    for (const struct option_row *option = options; option->name; option++) {
        const char *letter = name[1] == '-' ? NULL : option_letter(option);
        if ((text_is(option->name, name) || (letter && text_is(letter, name))) &&
            (!found || (command && option->commands & command->bit)))
            found = option;
    }
    return found;
}

static int value_rule(const struct option_row *option)
{
    if (!option->value)
        return no_argument;
    return *option->value == '[' ? optional_argument : required_argument;
}

/* Also makes getopt_long() start again. */
static struct syntax syntax_for(const struct command *command)
{
    struct syntax syntax = {0};
    buffer_add_text(&syntax.letters, "-:"); /* operands in their places; no messages of its own */
    for (const struct option_row *option = options; option->name; option++) {
        if (find_option(option->name, command) != option)
            continue;
        if (option_letter(option))
            buffer_format(&syntax.letters, "%c%s", option_letter(option)[1],
                          option->value ? ":" : "");
        if (option->name[1] == '-')
            *PUSH(syntax.names, syntax.name_count) = (struct option){
                .name = option->name + 2, .has_arg = value_rule(option), .val = LONG_OPTION};
    }
    *PUSH(syntax.names, syntax.name_count) = (struct option){0};
    optind = 0;
    return syntax;
}

static void syntax_free(struct syntax *syntax)
{
    buffer_free(&syntax->letters);
    free(syntax->names);
}

/* A word of the command line: an option with its value, or an operand. */
struct word {
    const struct option_row *option;
    const char *text; /* NULL with no option: there are no more before "--" or the end */
};

static bool refuse_option(const char *name, const struct command *command, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    for (const struct option_row *option = options; option->name; option++) {
        if (!command || option->commands & command->bit)
            list_add(&names, option->name);
    }
    const char *meant = near_miss(name, names.items);
    if (meant)
        return fail(err, 0, "unknown option %s; did you mean %s?", name, meant);
    return fail(err, 0, "unknown option %s; see `grader %s --help`", name,
                command ? command->name : "COMMAND");
}

static bool next_word(char **argv, const struct syntax *syntax, const struct command *command,
                      struct word *word, struct error *err)
{
    int count = (int)list_length((const char *const *)argv);
    const char *typed = argv[GREATER(optind, 1)];
    int code = getopt_long(count, argv, syntax->letters.bytes, syntax->names, NULL);
    *word = (struct word){.text = code < 0 ? NULL : optarg};
    if (code < 0 || code == OPERAND)
        return true;
    /* By the name as typed: an abbreviation would stop working when an option is added. */
    bool is_long = typed[1] == '-' || code == '?';
    SCOPED(drop_text)
    char *name = is_long ? xstrndup(typed, strcspn(typed, "="))
                         : xformat("-%c", code == ':' ? optopt : code);
    const struct option_row *option = word->option = find_option(name, command);
    if (!option)
        return refuse_option(name, command, err);
    if (code == '?')
        return fail(err, 0, "%s takes no value", option->name);
    if (code == ':')
        return fail(err, 0, "%s needs a value: %s %s", name, name, option->value);
    if (value_rule(option) == optional_argument && !optarg && argv[optind] && *argv[optind] != '-')
        word->text = argv[optind++];
    return true;
}

static const struct command *find_command(const char *name)
{
    for (const struct command *command = commands; command->name; command++) {
        if (text_is(command->name, name))
            return command;
    }
    return NULL;
}

/* Looks ahead for the command, since the meaning of an option before it may depend on it. */
static const struct command *command_ahead(char **argv)
{
    SCOPED(syntax_free) struct syntax syntax = syntax_for(NULL);
    struct word word;
    while (next_word(argv, &syntax, NULL, &word, IGNORE_ERROR)) {
        if (!word.option)
            return word.text ? find_command(word.text) : NULL;
    }
    return NULL;
}

static bool refuse_command(const char *name, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    for (const struct command *command = commands; command->name; command++)
        list_add(&names, command->name);
    const char *meant = near_miss(name, names.items);
    if (meant)
        return fail(err, 0, "unknown command \"%s\"; did you mean `grader %s`?", name, meant);
    return fail(err, 0, "unknown command \"%s\"; see `grader --help`", name);
}

static bool read_operand(const char *text, struct arguments *arguments, struct error *err)
{
    if (arguments->command)
        list_add(&arguments->operands, text);
    else if (text_is(text, "help"))
        arguments->help = true;
    else if (!(arguments->command = find_command(text)))
        return refuse_command(text, err);
    return true;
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
        if (!(find_option(*name, command)->commands & command->bit))
            return fail(err, 0, "%s does not apply to %s; see `grader %s --help`", *name,
                        command->name, command->name);
    }
    size_t count = arguments->operands.count;
    const char *example = command->examples + strspn(command->examples, " ");
    if (count < command->least_operands || count > command->most_operands)
        return fail(err, 0, "usage: grader %s%s%s, as in `%.*s`; see `grader %s --help`",
                    command->name, *command->operands ? " " : "", command->operands,
                    (int)strcspn(example, "\n"), example, command->name);
    return true;
}

bool arguments_read(char **argv, struct arguments *arguments, struct error *err)
{
    const struct command *command = command_ahead(argv);
    SCOPED(syntax_free) struct syntax syntax = syntax_for(command);
    SCOPED(list_free) struct list used = {0};
    for (;;) {
        struct word word;
        if (!next_word(argv, &syntax, command, &word, err))
            return false;
        if (word.option) {
            list_add(&used, word.option->name);
            if (!word.option->read(word.text, (char *)arguments + word.option->offset, err))
                return fail_in(err, "%s", word.option->name);
        } else if (!word.text) {
            break;
        } else if (!read_operand(word.text, arguments, err)) {
            return false;
        }
    }
    for (char **rest = argv + optind; *rest; rest++) {
        if (arguments->operands.count && arguments->command->bit == FOR_RUN) {
            arguments->program_args = (const char *const *)rest;
            break;
        }
        if (!read_operand(*rest, arguments, err))
            return false;
    }
    arguments->request.operands = arguments->operands.items;
    return check_call(arguments, used.items, err);
}

void arguments_free(struct arguments *arguments)
{
    for (const struct option_row *option = options; option->name; option++) {
        if (option_is_repeatable(option))
            list_free((struct list *)((char *)arguments + option->offset));
    }
    list_free(&arguments->operands);
}
