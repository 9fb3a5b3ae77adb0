/* A running Checktestdata script, and its expressions. A function that fails sets `why`. */
#pragma once

#include "jury/checktestdata/script.h"
#include "jury/checktestdata/variable.h"

struct machine {
    const struct ctd_script *script;
    const char *at, *end;       /* what is left of the input, which a NUL follows */
    struct variable *variables; /* by slot */
    size_t bytes;               /* that they and the patterns take */

    int64_t cpu_us, deadline_us; /* the latter on the thread's own clock */
    size_t work;                 /* since the last look at that clock */
    bool is_past_limit;
    struct error *why;
};

/* Counts a step that handles so many bytes. False once the time is up. */
bool machine_spend(struct machine *machine, size_t bytes);
/* Counts the memory of something that has changed its size. False once all is too much. */
bool machine_hold(struct machine *machine, size_t before, size_t now);
/* As value_set_number(). */
bool machine_set_number(struct machine *machine, struct value *value, const char *bytes,
                        size_t length);
bool machine_assign(struct machine *machine, const struct node *variable,
                    const struct value *value);
void machine_unset(struct machine *machine, size_t slot);

bool evaluate(struct machine *machine, const struct node *node, struct value *value);
/* The value must suit this kind. */
bool evaluate_as(struct machine *machine, enum value_kind kind, const struct node *node,
                 struct value *value);
bool evaluate_count(struct machine *machine, const struct node *node, uint64_t *count);
bool evaluate_test(struct machine *machine, const struct node *node, bool *holds);
