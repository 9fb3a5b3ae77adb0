/* Threads that each keep their own sandboxes. */
#pragma once

#include "compile/invoke.h"

/* Runs `work` on `size` threads, the caller among them, and waits for all. */
void workers_run(int size, void (*work)(void *context, struct sandbox_pool *pool), void *context);

/*
 * From now on, no more than `jobs` workers of the process work at once, whatever calls they belong
 * to; 0 ends that. So several calls can go on side by side, and each takes up the cores that the
 * others leave idle. Call it while there are no workers.
 */
void workers_share(int jobs);

/* A worker calls these around a wait for other workers, so that another can have its core. */
void workers_pause(void);
void workers_resume(void);

/* Around each piece of work. One that is `alone` is the only one in the process at its time. */
void workers_begin_piece(bool alone);
void workers_end_piece(void);

/*
 * Calls `step` for each index below `count`, in rising order, on up to `size` threads. After a
 * failure or an interrupt no more are started; the error is that of the lowest failing index.
 */
bool workers_each(int size, size_t count,
                  bool (*step)(void *context, struct sandbox_pool *pool, size_t index,
                               struct error *err),
                  void *context, struct error *err);
