/* Preloaded into a program that is built with AddressSanitizer, to find the blocks that it loses.
 *
 * LeakSanitizer stops the program with ptrace and reads /proc, and the sandbox allows neither. This does
 * the same search from inside, through the sanitizer's public interface: a block is lost if no chain of
 * pointers leads to it from a global variable or, where `exit` is called, from the stack.
 *
 * As the program ends, it prints one line: "judge-memory: clean", "leak" or "threads". After "leak" come
 * the calls that allocated one such block. Without the sanitizer it prints nothing.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* A shell that starts the program has none of these. */
#define WEAK __attribute__((weak))
WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(void *, size_t), void (*)(void *));
WEAK void __sanitizer_start_switch_fiber(void **, const void *, size_t);
WEAK void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);
WEAK void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
WEAK size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
extern void *__libc_stack_end;

enum { MOST_FRAMES = 16, FIRST_CAPACITY = 1024 };

typedef struct {
    uintptr_t start; /* 0 in an empty slot */
    size_t size;
    enum { UNSEEN, HELD_BY_LOST, REACHED } state;
} Block;

/* A hash table of the live blocks, which becomes a sorted list for the search. */
static Block *blocks;
static size_t capacity, count;
static char is_locked, is_recording, has_main_returned;
static pid_t first_process;

static Block **pending;
static size_t pending_count;

static void *take_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) _exit(1);
    return memory;
}

static void lock(void) {
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {}
}

static void unlock(void) { __atomic_clear(&is_locked, __ATOMIC_RELEASE); }

static size_t home_of(uintptr_t start) { return (size_t)(start * 0x9E3779B97F4A7C15u >> 32) & (capacity - 1); }

static size_t slot_of(uintptr_t start) {
    size_t slot = home_of(start);
    while (blocks[slot].start && blocks[slot].start != start) slot = (slot + 1) & (capacity - 1);
    return slot;
}

static void grow(void) {
    Block *old = blocks;
    size_t old_capacity = capacity;
    capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
    blocks = take_memory(capacity * sizeof *blocks);
    for (size_t at = 0; at < old_capacity; at++)
        if (old[at].start) blocks[slot_of(old[at].start)] = old[at];
    if (old) munmap(old, old_capacity * sizeof *old);
}

static void on_malloc(void *start, size_t size) {
    lock();
    if (is_recording && start) {
        if (2 * ++count > capacity) grow();
        blocks[slot_of((uintptr_t)start)] = (Block){(uintptr_t)start, size, UNSEEN};
    }
    unlock();
}

/* Empties a slot, and moves up the later blocks that could no longer be found past it. */
static void empty_slot(size_t hole) {
    size_t mask = capacity - 1;
    for (size_t next = (hole + 1) & mask; blocks[next].start; next = (next + 1) & mask) {
        if (((next - home_of(blocks[next].start)) & mask) >= ((next - hole) & mask)) {
            blocks[hole] = blocks[next];
            hole = next;
        }
    }
    blocks[hole].start = 0;
    count--;
}

static void on_free(void *start) {
    lock();
    if (is_recording && blocks[slot_of((uintptr_t)start)].start) empty_slot(slot_of((uintptr_t)start));
    unlock();
}

static int by_start(const void *a, const void *b) {
    uintptr_t left = ((const Block *)a)->start, right = ((const Block *)b)->start;
    return (left > right) - (left < right);
}

static int by_containing(const void *address, const void *candidate) {
    uintptr_t at = *(const uintptr_t *)address;
    const Block *block = candidate;
    return at < block->start ? -1 : at > block->start && at >= block->start + block->size;
}

static void list_blocks(void) {
    count = 0;
    for (size_t at = 0; at < capacity; at++)
        if (blocks[at].start) blocks[count++] = blocks[at];
    qsort(blocks, count, sizeof *blocks, by_start);
    pending = take_memory((count + 1) * sizeof *pending);
}

static void reach(Block *block) {
    block->state = REACHED;
    pending[pending_count++] = block;
}

/* Gives `state` to each unseen block that a word of this memory points into. */
static void scan(uintptr_t start, size_t size, int state) {
    const uintptr_t *word = (const uintptr_t *)((start + sizeof *word - 1) & -sizeof *word);
    for (; count && (uintptr_t)(word + 1) <= start + size; word++) {
        if (*word < blocks[0].start) continue;
        Block *block = bsearch(word, blocks, count, sizeof *blocks, by_containing);
        if (!block || block->state != UNSEEN) continue;
        if (state == REACHED) reach(block);
        else block->state = HELD_BY_LOST;
    }
}

static int scan_globals(struct dl_phdr_info *module, size_t size, void *unused) {
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W))
            scan(module->dlpi_addr + part->p_vaddr, part->p_memsz, REACHED);
        if (part->p_type == PT_TLS && module->dlpi_tls_data)
            scan((uintptr_t)module->dlpi_tls_data, part->p_memsz, REACHED);
    }
    return 0;
}

static void follow_pointers(void) {
    while (pending_count) {
        Block *block = pending[--pending_count];
        scan(block->start, block->size, REACHED);
    }
}

/* The loader keeps a thread's variables where no scan reaches. */
static int is_the_loaders(const Block *block) {
    void *frames[2];
    int thread;
    Dl_info caller;
    return __asan_get_alloc_stack((void *)block->start, frames, 2, &thread) == 2 && dladdr(frames[1], &caller)
        && (uintptr_t)caller.dli_fbase == getauxval(AT_BASE);
}

/* The head of a lost list says more than its tail, so a block that no other holds comes first. */
static Block *lost_block(void) {
    Block *lost = NULL, *end = blocks + count;
    for (Block *block = blocks; block < end; block++)
        if (block->state != REACHED) scan(block->start, block->size, HELD_BY_LOST);
    for (Block *block = blocks; block < end; block++) {
        if (block->state == REACHED || (lost && block->state != UNSEEN) || is_the_loaders(block)) continue;
        lost = block;
        if (block->state == UNSEEN) break;
    }
    return lost;
}

static void print_origin(const Block *block) {
    void *frames[MOST_FRAMES];
    int thread;
    size_t depth = __asan_get_alloc_stack((void *)block->start, frames, MOST_FRAMES, &thread);
    for (size_t at = 0; at < depth; at++) {
        char place[512];
        __sanitizer_symbolize_pc(frames[at], "%s:%l", place, sizeof place);
        dprintf(STDERR_FILENO, "    #%zu %s\n", at, place);
    }
}

/* Their stacks cannot be scanned. The folder has two links and one for each thread, and is not opened. */
static int has_other_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink > 3;
}

/* It runs after the program's own exit handlers and destructors, which may still free something. */
__attribute__((destructor)) static void search(void) {
    if (!is_recording || getpid() != first_process) return;
    lock();
    is_recording = 0;
    unlock();

    list_blocks();
    dl_iterate_phdr(scan_globals, NULL);
    int has_threads = has_other_threads();
    if (!has_main_returned && !has_threads) {
        uintptr_t top = (uintptr_t)__builtin_frame_address(0);
        scan(top, (uintptr_t)__libc_stack_end - top, REACHED);
    }
    follow_pointers();

    Block *lost = lost_block();
    dprintf(STDERR_FILENO, "\njudge-memory: %s\n", !lost ? "clean" : has_threads ? "threads" : "leak");
    if (lost && !has_threads) print_origin(lost);
}

/* The sanitizer looks for the stack in /proc. Without it, it takes a frame that was left by an exception
 * or by `longjmp` for an error. */
static void tell_of_the_stack(void) {
    const size_t most = (size_t)1 << 36, page = (size_t)getpagesize();
    struct rlimit limit;
    size_t size = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < most ? limit.rlim_cur & -page : most;
    uintptr_t end = ((uintptr_t)__libc_stack_end | (page - 1)) + 1;
    void *fake_stack = NULL;
    __sanitizer_start_switch_fiber(&fake_stack, (void *)(end - size), size);
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
}

__attribute__((constructor)) static void start(void) {
    if (!__asan_get_alloc_stack) return;
    tell_of_the_stack();
    grow();
    first_process = getpid();
    is_recording = __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free) != 0;
}

/* Once `main` has returned, what its variables left on the stack holds nothing. */
typedef int Main(int, char **, char **);
static Main *own_main;

static int watched_main(int argc, char **argv, char **environment) {
    int code = own_main(argc, argv, environment);
    has_main_returned = 1;
    return code;
}

int __libc_start_main(Main *program, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack) {
    int (*real)(Main *, int, char **, void *, void *, void *, void *) = dlsym(RTLD_NEXT, "__libc_start_main");
    own_main = program;
    return real(watched_main, argc, argv, init, fini, loader_fini, stack);
}
