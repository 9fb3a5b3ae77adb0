/* What is done with the code of a class besides grading it. */
#pragma once

#include "class/roster.h"

/* Adds a note for each set of submissions that are the same but for white space and comments. */
void sources_note_identical(const struct roster *roster, const struct course *course);
/* Keeps the text in the grading, for reports to show. `encoding` is the user's, or NULL. */
void sources_attach(const struct class_submission *submission, const char *encoding,
                    struct grading *grading);
/* Copies everyone's code to FOLDER/PROBLEM/CONTESTANT/, in place of what an earlier call copied. */
bool sources_collect(const struct roster *roster, const struct course *course, const char *folder,
                     struct error *err);
