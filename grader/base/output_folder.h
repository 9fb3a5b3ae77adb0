/*
 * A folder that a command writes for the user. It appears whole or not at all. One that is written
 * again and again holds a hidden list of our files in it, and nothing else is ever removed.
 */
#pragma once

#include "base/error.h"

/* Tells a file of ours by its content, in a folder that has no list. */
typedef bool output_sign(const char *path);

/* Requires that nothing is at `path`, or an empty folder. */
bool output_folder_check_new(const char *path, struct error *err);
/* Puts a copy of `made`, a folder in scratch space, at such a path. */
bool output_folder_create(const char *made, const char *path, struct error *err);

/* In these three, `is_ours` may be NULL. */

/* Fails if the folder cannot be written, or someone has edited a file of ours in it. */
bool output_folder_check(const char *path, output_sign *is_ours, bool *only_ours,
                         struct error *err);
/* Puts a copy of `made` in place of what we wrote there before. */
bool output_folder_replace(const char *made, const char *path, output_sign *is_ours,
                           struct error *err);
/* Removes what we wrote there. False if there was nothing. */
bool output_folder_withdraw(const char *path, output_sign *is_ours);
