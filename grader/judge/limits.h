/* The limits in force, where a problem has them by test or by language. */
#pragma once

#include "model/problem.h"
#include "source/language.h"

/* `language` may be NULL. */
struct limits limits_of_test(const struct problem *problem, const struct test *test,
                             const struct language *language);
/* The most that any test allows. */
struct limits limits_widest(const struct problem *problem, const struct language *language);
/* `limits`, with each that is 0 taken from `usual`. */
struct limits limits_or(struct limits limits, struct limits usual);
