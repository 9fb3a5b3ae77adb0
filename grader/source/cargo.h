/* A Rust program in a Cargo project. Cargo reads the manifests; this only finds files. */
#pragma once

#include "source/bundle.h"

/* For a folder that is a project, its src/main.rs; else NULL. Heap. */
char *cargo_main_of(const char *folder);

/*
 * If the bundle's first file is a program of a project, or its language is Cargo's already, gives
 * it that language and adds the project: its library, its crates, and a manifest that has this
 * program alone.
 */
bool cargo_join(const struct source *source, struct bundle *bundle, struct error *err);

/*
 * Of Cargo's settings file at `path`, what says where crates come from, without any token; "" if
 * there is none. Adds the folders that it names, as they are written, to `folders`.
 */
NEVER_NULL char *cargo_read_sources(const char *path, struct list *folders);
