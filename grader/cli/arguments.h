/* The command line: its commands and options as tables, and reading it. */
#pragma once

#include "workflow/workflow.h"

#include <stdio.h>

enum command_bit {
    FOR_JUDGE = 1 << 0,
    FOR_VERIFY = 1 << 1,
    FOR_BATCH = 1 << 2,
    FOR_REPORT = 1 << 3,
    FOR_STRESS = 1 << 4,
    FOR_DOCTOR = 1 << 5,
    FOR_GRADING = FOR_JUDGE | FOR_VERIFY | FOR_BATCH | FOR_STRESS,
    FOR_ALL = FOR_GRADING | FOR_REPORT | FOR_DOCTOR,
};

struct command {
    const char *name, *operands, *summary;
    enum command_bit bit;
    size_t least_operands, most_operands;
    /* NULL for doctor, which has no results document. */
    enum status (*run)(const struct request *request, struct results *results, struct error *err);
    const char *examples;
};

struct arguments {
    const struct command *command;
    struct request request;
    struct list operands, outs;
    const char *feedback;
    bool json, verbose, help, version, allow_weak_sandbox;
};

struct option_row {
    const char *name;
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

/* `arguments` must be zeroed, and points into `argv` afterwards. */
bool arguments_read(char **argv, struct arguments *arguments, struct error *err);
void arguments_free(struct arguments *arguments);

/* For one command, or for all if it is NULL. */
void help_print(const struct command *command, FILE *out);
