/* The clock-gallery checker. */
#define CHECKER_NO_MAIN
#include "checkers/clock-gallery.c" /* NOLINT(bugprone-suspicious-include): it has no header */

#define CHECK clock_gallery_check
#include "tests/fuzz/checker.h"
