/* The cores that this process may use. */
#include "base/cores.h"

#include "base/memory.h"

#include <pthread.h>

static cpu_set_t allowed;

static void find_allowed(void)
{
    sched_getaffinity(0, sizeof allowed, &allowed);
}

const cpu_set_t *cores_allowed(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_allowed);
    return &allowed;
}

int cores_count(void)
{
    int count = CPU_COUNT(cores_allowed());
    return count ? count : (int)GREATER(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

static void pin_to(int core)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

void cores_pin(int index)
{
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, cores_allowed()) && index-- == 0)
            pin_to(core);
    }
}

void cores_stay(void)
{
    int core = sched_getcpu();
    cores_allowed(); /* noted before it is narrowed */
    if (core >= 0)
        pin_to(core);
}

void cores_send_away(pid_t process)
{
    cpu_set_t others = *cores_allowed();
    int core = sched_getcpu();
    if (core >= 0)
        CPU_CLR(core, &others);
    sched_setaffinity(process, sizeof others, &others);
}

void cores_unpin(void)
{
    sched_setaffinity(0, sizeof allowed, cores_allowed());
}
