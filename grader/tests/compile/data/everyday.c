/* Does what the first word of its input names, then prints the sum of two numbers. Größe → */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static char *volatile kept;

static int deep(int n)
{
    volatile char frame[64];
    frame[0] = 1;
    return n ? deep(n - 1) + frame[0] : 0;
}

static void *dive(void *unused)
{
    deep(10000);
    return unused;
}

static void fill(size_t mib)
{
    kept = malloc(mib << 20);
    for (size_t i = 0; i < mib << 20; i += 4096)
        kept[i] = 1;
}

int main(void)
{
    char mode[16];
    int a, b;
    if (scanf("%15s %d %d", mode, &a, &b) != 3)
        return 1;
    if (!strcmp(mode, "fast")) {
        struct stat status;
        fstat(0, &status);
        a = atoi((char *)mmap(NULL, status.st_size, PROT_READ, MAP_SHARED, 0, 0) + 5);
    }
    if (!strcmp(mode, "reopen"))
        assert(freopen("/dev/stdin", "r", stdin) && freopen("/dev/stdout", "w", stdout) &&
               scanf("%*s %d", &a) == 1);
    pthread_t threads[64];
    for (int i = 0; !strcmp(mode, "threads") && i < 64; i++)
        assert(pthread_create(&threads[i], NULL, dive, NULL) == 0);
    for (int i = 0; !strcmp(mode, "threads") && i < 64; i++)
        pthread_join(threads[i], NULL);
    if (!strcmp(mode, "deep"))
        deep(1000000);
    if (!strcmp(mode, "text"))
        printf("Größe→");
    if (!strcmp(mode, "large"))
        fill(220);
    for (int i = 0; !strcmp(mode, "churn") && i < 8; i++)
        fill(64), free(kept);
    for (int i = 0; !strcmp(mode, "grow") && i < 600; i++)
        fill(1);
    if (!strcmp(mode, "huge"))
        fill(100000);
    for (int i = 0; !strcmp(mode, "flood") && i < 3000000; i++)
        puts("0123456789");
    assert(strcmp(mode, "crash"));
    printf("%d\n", a + b);
}
