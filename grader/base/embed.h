/* Files that are built into the executable. */
#pragma once

/* Defines `name` as the NUL-terminated content of a file, by its path from the checkout's top. */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char(name)[] __attribute__((visibility("hidden")))
