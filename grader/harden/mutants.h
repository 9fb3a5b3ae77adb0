/* The accepted solutions, their mutants, and building those. */
#pragma once

#include "harden/state.h"

/* Whether the package promises that a solution passes every test. */
bool solution_is_accepted(const struct problem *problem, const struct solution *solution);

/* Takes each accepted solution that is built as an original, and lists its mutants. */
bool mutants_list(struct harden *harden, struct error *err);
void mutants_free(struct harden *harden);

/* Lets its program run in the quicker ways that its original allows, on which no proof rests. */
void mutant_allow_shortcuts(struct mutant *mutant);

/* These return false if the time ran out, and after a fault, which is then noted. */

/*
 * Builds it if it has no program, or is a survivor in one that hides an overrun, and sets its
 * products. False too for a survivor that fails to.
 */
bool mutant_build(struct harden *harden, struct mutant *mutant);
/* The same, in place of a combined program too. A proof rests on this one. */
bool mutant_build_alone(struct harden *harden, struct mutant *mutant);
/* Gives it a program of its own, in which its file has this text. */
bool mutant_build_from(struct harden *harden, struct mutant *mutant, const char *text);
/* Builds an original with the changes that `options` has. */
bool change_build(struct harden *harden, const struct original *original,
                  struct build_options options, struct program *program);
