/* One new input, and how the accepted solutions do on it. */
#pragma once

#include "harden/state.h"
#include "jury/validate.h"

/* Takes over the attempt. */
struct new_input *new_input_of(const struct harden *harden, struct attempt *attempt);
/* From a valid text, with the reference's answer; of the kind INPUT_UNSOLVED if there is none. */
struct new_input *new_input_solved(struct harden *harden, struct sandbox_pool *pool,
                                   const struct test *like, const struct buffer *text);
struct new_input *new_input_copy(const struct harden *harden, const struct new_input *input);
/* Takes NULL. */
void new_input_free(struct new_input *input);
/* How an original does on it, which is found out once. Thread-safe. */
struct baseline new_input_baseline(struct harden *harden, struct sandbox_pool *pool,
                                   struct new_input *input, const struct original *original);
/*
 * Whether every original passes it from a cold start. Never if its answer has a NaN, which shows a
 * case that the reference was not written for. Thread-safe.
 */
bool new_input_is_agreed(struct harden *harden, struct sandbox_pool *pool, struct new_input *input);
/* Sets the attempt's expected output, if the original finds it in so much time. Thread-safe. */
bool new_input_solve(struct harden *harden, struct sandbox_pool *pool,
                     const struct original *original, int64_t time_us, struct attempt *attempt);

/* These two are false only after a fault, which is then noted. */
bool new_input_stage(struct harden *harden, const struct attempt *attempt,
                     struct staged_test *staged);
bool new_input_validate(struct harden *harden, struct sandbox_pool *pool, const struct test *like,
                        const struct buffer *text, struct validity *validity);
