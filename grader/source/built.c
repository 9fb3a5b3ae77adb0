/* A program that is built already. */
#include "source/built.h"

#include "base/text.h"

#include <elf.h>

/* A library that the sandbox lacks would otherwise look like a crash on every test. */
static const struct language built = {
    .id = "binary",
    .name = "built",
    .build.compile = LIST("/bin/sh", "-c",
                          "if ldd ./program 2>&1 | grep 'not found'; then echo 'program: link it "
                          "statically'; exit 1; fi"),
    .build.compile_seconds = 20,
    .runtime.run = LIST("{program}/program"),
    .runtime.out_of_memory = LIST("std::bad_alloc", "memory allocation of"),
    .tools.environment = LIST("GOMAXPROCS=1", "ASAN_OPTIONS=detect_leaks=0"),
};

#ifdef __aarch64__
#define OWN_MACHINE EM_AARCH64
#else
#define OWN_MACHINE EM_X86_64
#endif

bool built_program_take(struct bundle *bundle, struct error *err)
{
    struct bundle_file *file = bundle->files;
    Elf64_Ehdr header = {0};
    if (!text_starts(file->bytes, ELFMAG) && !text_starts(file->bytes, "MZ\x90"))
        return true;
    memcpy(&header, file->bytes, LESSER(file->length, sizeof header));
    if (*file->bytes == 'M' || header.e_machine != OWN_MACHINE ||
        header.e_ident[EI_CLASS] != ELFCLASS64 || !header.e_entry)
        return fail(err, 0, "%s is no program that this machine can run; give its source",
                    file->path);
    bundle->language = &built;
    bundle->main = file->name = "program";
    file->is_source = true;
    return true;
}

bool built_program_is(const struct language *language)
{
    return language == &built;
}
