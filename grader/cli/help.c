/* --help, from the tables of commands and options. */
#include "cli/arguments.h"

#include "source/language.h"

#include <string.h>

/* The manual page is made from this text, and takes two spaces as the end of a row's first part. */
static void print_commands(FILE *out)
{
    fputs("Grades programs against a problem's tests, in a sandbox that needs no root.\n\n"
          "Usage: grader COMMAND [OPTION...] [OPERAND...]\n\nCommands:\n",
          out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %s %-*s  %s\n", command->name, 28 - (int)strlen(command->name),
                command->operands, command->summary);
}

static void print_commands_of(const struct option_row *option, FILE *out)
{
    bool most = __builtin_popcount(FOR_ALL & ~option->commands) <= 3;
    SCOPED(list_free) struct list names = {0};
    for (const struct command *command = commands; command->name; command++) {
        if (((option->commands & command->bit) != 0) != most)
            list_add(&names, command->name);
    }
    SCOPED(drop_text) char *joined = list_join(names.items, ", ");
    if (option->commands != FOR_ALL)
        fprintf(out, "      (%s%s)\n", most ? "all but " : "", joined);
}

static bool stands_in_for_manifest(const struct option_row *option)
{
    size_t start = offsetof(struct arguments, request.overrides);
    return option->offset >= start && option->offset < start + sizeof(struct overrides);
}

static bool is_everyday(const struct option_row *option, const struct command *command)
{
    if (!command || !command->everyday)
        return true;
    SCOPED(list_free) struct list names = list_of_pieces(command->everyday, " ");
    return list_has(names.items, option->name);
}

static void print_section(const char *title, bool of_manifest, const struct command *command,
                          bool verbose, FILE *out)
{
    for (const struct option_row *option = options; option->name; option++) {
        if ((command && !(option->commands & command->bit)) ||
            stands_in_for_manifest(option) != of_manifest ||
            !(verbose || is_everyday(option, command)))
            continue;
        fputs(title, out);
        title = "";
        const char *letter = option_letter(option);
        bool has_both = letter && letter != option->name;
        SCOPED(drop_text)
        char *call = xformat("%s%s%s %s", has_both ? letter : "", has_both ? ", " : "",
                             option->name, option->value ? option->value : "");
        fprintf(out, "  %-23s  %s\n", call, option->help);
        if (!command)
            print_commands_of(option, out);
    }
}

static void print_options(const struct command *command, bool verbose, FILE *out)
{
    print_section("\nOptions:\n", false, command, verbose, out);
    print_section("\nOptions in place of problem.json:\n", true, command, verbose, out);
    if (!verbose && command->everyday)
        fprintf(out, "\n`grader %s --help --verbose` shows all its options.\n", command->name);
    fputs("\nExamples:\n", out);
    for (const struct command *shown = commands; shown->name; shown++) {
        if (!command || shown == command)
            fputs(shown->examples, out);
    }
}

/* Shell completion reads this list. */
static void print_languages(FILE *out)
{
    struct error err;
    if (!languages_load(NULL, &err)) {
        fprintf(out, "\nThe languages cannot be listed: %s\n", err.text);
        return;
    }
    fputs("\nLanguages:\n", out);
    for (size_t i = 0; i < language_count(); i++)
        fprintf(out, "  %-11s  %s\n", language_at(i)->id, language_at(i)->name);
}

void help_print(const struct command *command, bool verbose, FILE *out)
{
    if (command)
        fprintf(out, "Usage: grader %s [OPTION...] %s\n  %s\n", command->name, command->operands,
                command->summary);
    else
        print_commands(out);
    if (!command || strstr(command->operands, "PROBLEM"))
        fputs("\nA PROBLEM is a folder of NAME.in and NAME.ans files, a package (Kattis, Polygon,\n"
              "CMS and others, as a folder or archive), or one of the bundled clock-gallery,\n"
              "heartbeat and time-zones.\n",
              out);
    if (command || verbose)
        print_options(command, verbose, out);
    else
        fputs("\n`grader COMMAND --help` shows a command's options, with examples, and\n"
              "`grader --help --verbose` shows them all.\n",
              out);
    if (command && command->bit == FOR_DOCTOR)
        print_languages(out);
    const char *fails_if = command ? command->fails_if : "a submission or a check failed";
    fputs("\nExit status:\n  0  all is well\n", out);
    if (fails_if)
        fprintf(out, "  1  %s\n", fails_if);
    fputs("  2  a wrong call, or an unusable problem\n"
          "  3  a judge error: the fault is the grader's, the machine's or the problem's\n",
          out);
}
