/* Allocation that cannot fail. */
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { STATUS_JUDGE_ERROR = 3 };

void out_of_memory(void)
{
    fputs("grader: out of memory\n", stderr);
    _exit(STATUS_JUDGE_ERROR);
}

static void *or_exit(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

void *xcalloc(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *xrealloc(void *block, size_t size)
{
    return or_exit(realloc(block, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return or_exit(strdup(text));
}

char *xstrndup(const char *text, size_t length)
{
    return or_exit(strndup(text, length));
}

char *xvformat(const char *format, va_list args)
{
    char *text = NULL;
    if (vasprintf(&text, format, args) < 0)
        out_of_memory();
    return text;
}

char *xformat(const char *format, ...)
{
    return FORMAT_ARGUMENTS(format);
}

void *array_grow(void *items, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    if (full || !items)
        items = or_exit(reallocarray(items, count ? count * 2 : 1, size));
    memset((char *)items + count * size, 0, size);
    return items;
}
