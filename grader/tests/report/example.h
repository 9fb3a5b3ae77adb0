/* Results made by hand for the tests of reports. They last until the test ends. */
#pragma once

#include "report/report.h"

/* Markup, a formula, terminal escapes and invalid UTF-8 in one name. */
#define HOSTILE "=1+1</script><b>&\"'|`*x*\033[2J\xc2\x9b\xff"
#define HOSTILE_SHOWN "=1+1</script><b>&\"'|`*x*\\x1b[2J\\xc2\\x9b\\xff"

struct results *example_results(const char *command);
/* Adds a grading with a passed sample, a secret test that gets `verdict`, and a test not run. */
struct grading *example_grading(struct results *results, const char *contestant,
                                const char *problem, enum verdict verdict, double score);
/* Every string of every kind of record is HOSTILE. */
struct results *example_hostile(const char *command);

/* Saves under this name in the test's folder, and returns the content. */
const char *saved(const struct results *results, const char *name);
const char *shown(const struct results *results, struct terminal_style style);
