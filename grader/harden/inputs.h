/*
 * The new inputs, numbered from 0. Each follows from the seed and its number alone, so it can be
 * dropped and made again.
 */
#pragma once

#include "harden/new_input.h"

/* Beyond this an input is large, and of no use while `quick_run_us` is set. */
enum { SMALL_INPUT_KIB = 16 };

/* Sets `has_validator`. False if there is nothing to make inputs from. */
bool inputs_open(struct harden *harden);
void inputs_close(struct harden *harden);
/* Whether a validator, or anything else that an input needs, starts slowly. */
bool inputs_are_checked_slowly(const struct harden *harden);
bool inputs_are_made_slowly(const struct harden *harden);

/* Makes room for the inputs below `end`, and drops all if they take too much memory. */
void inputs_reserve(struct harden *harden, int64_t end);
/* NULL if it is not made. */
struct new_input *input_at(const struct harden *harden, int64_t number);
/* Makes it if need be; NULL if time ran out or it is put off. Thread-safe for different numbers. */
struct new_input *input_make(struct harden *harden, struct sandbox_pool *pool, int64_t number);

/* Whether it is not made, since it would be large, or takes the reference too long for now. */
bool input_is_put_off(const struct harden *harden, int64_t number);
/* Reserves and makes them, on all cores. */
void inputs_make(struct harden *harden, int64_t first, int64_t end);

/* For each number, a letter that says what came of it; a later run takes them over. */
struct buffer *inputs_log(const struct harden *harden);
/* How many below `end` were valid, new and solved. */
size_t inputs_count(const struct harden *harden, int64_t end);
/* Whether so many before `end` brought nothing new that later ones will not either. */
bool inputs_ran_out(const struct harden *harden, int64_t end);
/* Whether any was valid, be it a repeat. */
bool inputs_any_valid(const struct harden *harden);
