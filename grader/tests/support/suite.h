/*
 * Test files register themselves, so that no list of them is kept:
 *
 *     SUITE(text)
 *     {
 *         ADD(natural_order_puts_two_before_ten);
 *         ADD_LOOP(numbers_parse, COUNT_OF(numbers));
 *     }
 *
 * Each test runs in a process of its own, in a new empty folder that is removed afterwards.
 */
#pragma once

#include "base/memory.h"

/* Check has an enum by the name of the model's struct. */
#define test_result check_test_result
#include <check.h>
#undef test_result

void suite_register(const char *name, void (*fill)(TCase *));
/* Reports a test that cannot run here, in place of adding it. It is not counted as passed. */
void suite_skip(const char *test, const char *reason_format, ...) PRINTF_LIKE(2, 3);

#define SUITE(name)                                                                                \
    static void fill_##name(TCase *tests);                                                         \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        suite_register(#name, fill_##name);                                                        \
    }                                                                                              \
    static void fill_##name(TCase *tests)

#define ADD(test) tcase_add_test(tests, test)
#define ADD_LOOP(test, count) tcase_add_loop_test(tests, test, 0, (int)(count))

/* For calls that take a `struct error err` in scope. */
#define ASSERT_OK(call) ck_assert_msg((call), "%s: %s", #call, err.text)
#define ASSERT_HAS(text, part) assert_has((text), (part), true, __FILE__, __LINE__)
#define ASSERT_LACKS(text, part) assert_has((text), (part), false, __FILE__, __LINE__)

void assert_has(const char *text, const char *part, bool wanted, const char *file, int line);
