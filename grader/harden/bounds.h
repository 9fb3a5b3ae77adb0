/* Holding the bounds that the validator allows against those that the tests reach. */
#pragma once

#include "harden/subtasks.h"

/* After subtasks_study(). Fills in each subtask, and adds witnesses. */
void bounds_find(struct harden *harden);

/* Whether the field has bounds of its own on this side. The two ends of an edge share theirs. */
bool bound_exists(const struct shape *shape, int field, enum side side);
/* The field that the values on this side are counted from, or NO_FIELD. */
int bound_base(const struct harden *harden, const struct subtask *subtask, int field,
               enum side side);
/* As a bound's value, in some inputs. */
int64_t bound_reached(const struct harden *harden, const struct subtask *subtask,
                      const struct profile *profile, int field, enum side side);

enum shortfall { SHORT_OF_NOTHING, SHORT_BY_LITTLE, SHORT_BY_MUCH };

/* How far the subtask's tests stay from a bound, as far as that is certain. */
enum shortfall bound_shortfall(const struct harden *harden, const struct subtask *subtask,
                               int field, enum side side);
/* Whether it is known that the validator's bounds for it are its own. */
bool subtask_stands_alone(const struct harden *harden, const struct subtask *subtask);
