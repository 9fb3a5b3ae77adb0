/* The heartbeat checker. */
#define CHECKER_NO_MAIN
#include "checkers/heartbeat.c" /* NOLINT(bugprone-suspicious-include): it has no header */

#define CHECK heartbeat_check
#include "tests/fuzz/checker.h"
