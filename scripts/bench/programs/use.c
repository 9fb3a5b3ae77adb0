/* Grows to a resident size in KiB, computes up to a CPU time in ms, and prints its own readings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long cpu_us(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

/* From the page tables, and so independent of the counters that the grader reads. */
static long resident_kib(void)
{
    char line[256];
    long kib = 0;
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    if (!file)
        exit(1);
    while (fgets(line, sizeof line, file))
        sscanf(line, "Rss: %ld", &kib);
    fclose(file);
    return kib;
}

int main(void)
{
    long cpu_ms, kib;
    if (scanf("%ld %ld", &cpu_ms, &kib) != 2)
        return 1;
    long missing = (kib - resident_kib()) * 1024;
    volatile char *block = missing > 0 ? malloc(missing) : NULL;
    for (long at = 0; block && at < missing; at += 4096)
        block[at] = 1;
    while (cpu_us() < cpu_ms * 1000) {
        for (volatile int i = 0; i < 10000; i++)
            continue;
    }
    long resident = resident_kib();
    printf("%ld %ld\n", cpu_us(), resident);
}
