/* Saying when the scale of a checker's scores had to be guessed. */
#pragma once

#include "model/results.h"

/* Adds one warning for each problem with such a score. */
void scale_warn_of_guesses(struct results *results);
