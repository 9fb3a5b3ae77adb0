/* A source's text as a compiler needs it, however the file was saved. */
#pragma once

#include "base/buffer.h"
#include "source/bundle.h"

/* Names the encoding of the sources that are not UTF-8, before any thread starts. It is kept. */
void source_text_set_encoding(const char *encoding);
/* As clean_text(), and converted from that encoding. */
void source_text_clean(struct buffer *text);
/* What to tell the author, if `error` may come from a source that is not UTF-8; else NULL. */
char *source_text_advice(const struct bundle *bundle, const char *error);
