/* Running the program that tells a reader which tests a package has, through the cache. */
#pragma once

#include "base/error.h"
#include "model/recipe.h"

/*
 * Sets *folder to a scratch folder with the results, and is the caller's to free. `options` is a
 * struct judge_options; the signature suits load_options.run_list_generator.
 */
bool list_generator_run(const void *options, const struct list_generator *generator, char **folder,
                        struct error *err);
