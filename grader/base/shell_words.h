/* A line split into words by a POSIX shell's rules for quotes and comments. Nothing is expanded. */
#pragma once

#include "base/list.h"

/* False if a quote is not closed, or a backslash ends the line. */
bool shell_words(const char *line, struct list *words, struct error *err);
/* The same where "#" is a character like any other. */
bool shell_words_without_comments(const char *line, struct list *words, struct error *err);
