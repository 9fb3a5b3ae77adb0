/* What the page's scripts draw from. */
#pragma once

#include "model/results.h"

#include <stdio.h>

/* JSON that is safe inside a script element. With `feedback`, the results list one contestant. */
void html_print_data(const struct results *results, bool feedback, FILE *out);
