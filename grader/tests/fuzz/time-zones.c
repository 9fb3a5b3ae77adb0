/* The time-zones checker. */
#define CHECKER_NO_MAIN
#include "checkers/time-zones.c" /* NOLINT(bugprone-suspicious-include): it has no header */

#define CHECK time_zones_check
#include "tests/fuzz/checker.h"
