/* --help, from the tables of commands and options. */
#include "cli/arguments.h"

#include <string.h>

static void print_commands(FILE *out)
{
    fputs("Grades programs against a problem's tests, in a sandbox that needs no root.\n\n"
          "Usage: grader COMMAND [OPTION...] [OPERAND...]\n\nCommands:\n",
          out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %s %-*s %s\n", command->name, 27 - (int)strlen(command->name),
                command->operands, command->summary);
}

void help_print(const struct command *command, FILE *out)
{
    if (command)
        fprintf(out, "Usage: grader %s [OPTION...] %s\n  %s\n", command->name, command->operands,
                command->summary);
    else
        print_commands(out);
    if (!command || command->bit & FOR_GRADING)
        fputs("\nA PROBLEM is a folder or zip (Kattis, DOMjudge, Polygon, problem.json, or just\n"
              "NAME.in and NAME.ans files), or one of clock-gallery, heartbeat and time-zones.\n",
              out);

    fputs("\nOptions:\n", out);
    for (const struct option_row *option = options; option->name; option++) {
        if (!command || option->commands & command->bit)
            fprintf(out, "  %s %-*s %s\n", option->name, 22 - (int)strlen(option->name),
                    option->value ? option->value : "", option->help);
    }
    fputs("\nExamples:\n", out);
    for (const struct command *shown = commands; shown->name; shown++) {
        if (!command || shown == command)
            fputs(shown->examples, out);
    }
    fputs("\nExit status: 0 all is well; 1 a submission or expectation failed; 2 a wrong call or\n"
          "an unusable problem; 3 a judge error.\n",
          out);
}
