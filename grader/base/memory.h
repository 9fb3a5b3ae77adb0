/* Allocation that cannot fail, growable arrays, and resources that a scope owns. */
#pragma once

#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#define KIB ((int64_t)1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, as qsort() wants. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define NEVER_NULL __attribute__((returns_nonnull))

/* These end the process with the status of a judge error when memory runs out. */
_Noreturn void out_of_memory(void);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *block, size_t size);
NEVER_NULL char *xstrdup(const char *text);
NEVER_NULL char *xstrndup(const char *text, size_t length);
NEVER_NULL char *xformat(const char *format, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *xvformat(const char *format, va_list args) PRINTF_LIKE(1, 0);
/* In a function whose last parameters are `format, ...`: the heap text that they make. */
#define FORMAT_ARGUMENTS(format)                                                                   \
    __extension__({                                                                                \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = xvformat(format, arguments);                                             \
        va_end(arguments);                                                                         \
        formatted;                                                                                 \
    })

/* Makes room for one more zeroed item. The capacity is implied by the count. */
NEVER_NULL void *array_grow(void *items, size_t count, size_t size);

/* Appends a zeroed item to a heap array that only PUSH has grown, and yields its address. */
#define PUSH(items, count)                                                                         \
    ((items) = array_grow((items), (count), sizeof *(items)), &(items)[(count)++])

/* Declares `item` as a pointer to each element in turn. The array must not move meanwhile. */
#define EACH_IN(item, items, count)                                                                \
    for (__typeof__(*(items)) *(item) = (items); (item) && (item) < (items) + (count); (item)++)

/* qsort() for an array that may be empty, and then NULL. */
#define SORT(items, count, compare)                                                                \
    ((count) ? qsort((items), (count), sizeof *(items), (compare)) : (void)0)

#define SCOPED(drop) __attribute__((cleanup(drop)))

static inline void drop_fd(int *fd)
{
    int saved = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved;
}

/* For a heap pointer of any type. */
static inline void drop_memory(void *pointer)
{
    free(*(void **)pointer);
}

static inline void drop_text(char **text)
{
    free(*text);
}

static inline int take_fd(int *fd)
{
    int taken = *fd;
    *fd = -1;
    return taken;
}

static inline char *take_text(char **text)
{
    char *taken = *text;
    *text = NULL;
    return taken;
}
