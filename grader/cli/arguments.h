/* The command line: its commands and options as tables, and reading it. */
#pragma once

#include "commands/commands.h"

#include <stdio.h>

struct arguments;

enum command_bit {
    FOR_JUDGE = 1 << 0,
    FOR_VERIFY = 1 << 1,
    FOR_BATCH = 1 << 2,
    FOR_REPORT = 1 << 3,
    FOR_STRESS = 1 << 4,
    FOR_DOCTOR = 1 << 5,
    FOR_RUN = 1 << 6,
    FOR_RECEIVE = 1 << 7,
    FOR_NEW = 1 << 8,
    FOR_GENERATE = 1 << 9,
    FOR_EXPORT = 1 << 10,
    FOR_HARDEN = 1 << 11,
    FOR_GRADING = FOR_JUDGE | FOR_VERIFY | FOR_BATCH | FOR_STRESS,
    FOR_ALL = (1 << 12) - 1,
};

struct command {
    const char *name, *operands, *summary;
    enum command_bit bit;
    size_t least_operands, most_operands;
    /* It has one of these two: `direct` if it prints for itself, and has no results document. */
    enum status (*run)(const struct request *request, struct results *results, struct error *err);
    const char *examples;
    enum status (*direct)(const struct arguments *arguments);
    const char *fails_if; /* what the exit status 1 means; NULL if it is never given */
    const char *everyday; /* the options that --help shows without --verbose; NULL: all */
};

struct arguments {
    const struct command *command;
    struct request request;
    struct list operands, outs;
    const char *feedback, *gradescope;
    const char *input, *template;
    const char *const *program_args; /* for run: what follows "--" */
    struct port {
        bool given;
        int number;
    } port;
    bool watch, once;
    bool json, verbose, help, version, allow_weak_sandbox;
};

/* Rows may share a name if they are for different commands. */
struct option_row {
    const char *name;  /* "--word", or "-X" for one that has only a letter */
    const char *value; /* its placeholder, in brackets if optional; NULL for a switch */
    unsigned commands;
    /* Stores `text` at `field`; its error follows the option's name. */
    bool (*read)(const char *text, void *field, struct error *err);
    size_t offset; /* of the field in struct arguments */
    const char *help;
};

/* Both end with a row that has no name. */
extern const struct command commands[];
extern const struct option_row options[];

/* Its short form, as "-j", or NULL. */
const char *option_letter(const struct option_row *option);
/* Whether its field is a `struct list`, which arguments_free() frees. */
bool option_is_repeatable(const struct option_row *option);

/* `arguments` must be zeroed, and points into `argv` afterwards. */
bool arguments_read(char **argv, struct arguments *arguments, struct error *err);
void arguments_free(struct arguments *arguments);

/* For one command; or, if it is NULL, the list of commands. With `verbose`, every option. */
void help_print(const struct command *command, bool verbose, FILE *out);
