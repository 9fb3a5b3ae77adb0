/* What -D and --debug do to a compiler's flags, or to a runtime's command. */
#pragma once

#include "model/source.h"
#include "source/language.h"

/*
 * Takes ONLINE_JUDGE out of `words` for a debug build, and puts the definitions in at `place`, or
 * at the end if there are fewer words. `choices` may be NULL.
 */
void choices_apply(const struct build_choices *choices, const struct language *language,
                   struct list *words, size_t place);
