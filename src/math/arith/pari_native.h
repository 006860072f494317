// PARI reports errors by longjmp and defines many short macros, so it is called from C alone.
//
// This bridge owns PARI's state. Giac links PARI too, and would start and close it around each use: that frees the
// stack under us, replaces GMP's allocator and the signal handlers, and asks for a thread for each processor. So the
// bridge wraps pari_init_opts and pari_close, and the linker sends Giac's calls there.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Takes three non-negative whole numbers as text. Gives the printed result, which the caller frees, or null on error.
char* reckon_pari(const char* function, const char* first, const char* second, const char* third, int* lacked_memory);
const char* reckon_pari_version(void);

#ifdef __cplusplus
}
#endif
