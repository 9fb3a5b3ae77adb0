/* What an executable's headers say about it. */
#pragma once

#include <stdint.h>

/* The size in memory of its writable segments; 0 if it is no 64-bit ELF file. */
int64_t elf_static_bytes(const char *path);
