/* Turning failures into proofs: making sure of them, and shrinking their inputs. */
#pragma once

#include "harden/state.h"

/* Tries each survivor and hole on the proofs that it has not met. One proof often serves many. */
void proofs_share(struct harden *harden);
/* Settles each survivor that has just failed as a hole or as flaky, as far as time allows. */
void proofs_settle(struct harden *harden);
/* Notes, for each accepted solution, the first new input that it fails. */
void proofs_find_disputes(struct harden *harden);
void proofs_free(struct harden *harden);
