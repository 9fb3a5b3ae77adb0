/* The cores that this process may use. Thread-safe. */
#pragma once

#include <sched.h>

/* As they were at the first call, before any thread was pinned. Empty if they cannot be told. */
const cpu_set_t *cores_allowed(void);
int cores_count(void);

/* Keeps the calling thread, and what it starts, on the core with this index among them. */
void cores_pin(int index);
/* Pins the calling thread to the core that it is on. */
void cores_stay(void);
void cores_unpin(void);
/* Keeps a process off the caller's core, if there is another. */
void cores_send_away(pid_t process);
