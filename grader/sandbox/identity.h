/* Who a sandboxed program runs as: the user, or nobody if the user is root. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* Not so for the root of a container that has no other user: to the host it is an ordinary one. */
bool identity_must_drop_root(void);

/* In the grader: writes the id maps of a supervisor's new user namespace. */
bool identity_map(pid_t supervisor, bool drop_root, struct error *err);

/*
 * In the supervisor: gives up root and every capability, but for the one that mounts in its own
 * namespaces if it has them. An exec drops that too.
 */
bool identity_assume(bool drop_root, bool namespaces, struct error *err);
