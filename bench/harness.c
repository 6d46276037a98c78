/* Times cases in short turns, round-robin on one core, so that all see the same machine.
 *
 *     harness SECONDS [MODULE SUBJECT OPERATION]...
 *
 * It prints a line for each turn: the case's index, its repetitions and their TSC ticks. A line
 * with "cycles" for an index times that many core cycles, and one with "nanoseconds" that many
 * nanoseconds. */
#define _GNU_SOURCE /* for sched_getcpu and CPU_SET */

#include <dlfcn.h>
#include <inttypes.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <x86intrin.h>

enum {
    TURN_TICKS =
        200000, /* long beside reading the clock, short beside the gaps between interrupts */
    FULL_ROUNDS = 3,
    CHAIN_LOOPS = 2000,
    CHAIN_LENGTH = 100
};

struct bench_case {
    const char *subject, *operation;
    bool (*prepare)(const char *, const char *);
    void (*repeat)(uint64_t);
    uint64_t repetitions; /* in a turn */
    uint64_t period;      /* rounds from one turn to the next */
    bool warm_up;
};

static _Noreturn void fail(const char *what, const char *detail)
{
    (void)fprintf(stderr, "%s: %s\n", what, detail);
    _Exit(1);
}

static uint64_t ticks(void)
{
    _mm_lfence();
    const uint64_t now = __rdtsc();
    _mm_lfence();
    return now;
}

static uint64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return ((uint64_t)now.tv_sec * 1000000000) + (uint64_t)now.tv_nsec;
}

/* Each addition waits one cycle for the last. Some cores fold away a chain of immediates. */
static void time_core_cycles(void)
{
    uint64_t x = 1;
    const uint64_t start = ticks();
    for (int i = 0; i < CHAIN_LOOPS; i++) {
        __asm__ volatile(".rept %c1\n add %0, %0\n .endr" : "+r"(x) : "i"(CHAIN_LENGTH) : "cc");
    }
    printf("cycles %d %" PRIu64 "\n", CHAIN_LOOPS * CHAIN_LENGTH, ticks() - start);
}

static void pin_to_this_core(void)
{
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(sched_getcpu(), &core);
    if (sched_setaffinity(0, sizeof core, &core) != 0) {
        fail("sched_setaffinity", "cannot pin the harness to one core");
    }
}

static struct bench_case load(char *const *words)
{
    struct bench_case c = {.subject = words[1], .operation = words[2]};
    void *module = dlopen(words[0], RTLD_NOW | RTLD_LOCAL);
    if (module == NULL) {
        fail("dlopen", dlerror());
    }
    *(void **)&c.prepare = dlsym(module, "bench_prepare");
    *(void **)&c.repeat = dlsym(module, "bench_repeat");
    if (c.prepare == NULL || c.repeat == NULL) {
        fail(words[0], "not a benchmark module");
    }
    return c;
}

static uint64_t take_turn(const struct bench_case *c)
{
    if (!c->prepare(c->subject, c->operation)) {
        fail(c->subject, c->operation);
    }
    if (c->warm_up) {
        c->repeat(1);
    }
    const uint64_t start = ticks();
    c->repeat(c->repetitions);
    const uint64_t elapsed = ticks() - start;
    /* A kernel may leave the upper halves dirty, which would slow the next case's SSE code. */
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroupper");
    }
    return elapsed;
}

/* The lesser of two turns, since one may be interrupted; but one is enough if it is long. */
static uint64_t estimate_turn(const struct bench_case *c)
{
    const uint64_t first = take_turn(c);
    const uint64_t second = first < 500 * (uint64_t)TURN_TICKS ? take_turn(c) : first;
    return first < second ? first : second;
}

/* A quick case repeats to fill its turn. One that needs k turns runs in one round of sqrt(k):
 * it neither starves the quick cases of rounds nor is left with too few samples of its own. */
static void fit_to_turn(struct bench_case *c)
{
    c->repetitions = 1;
    uint64_t elapsed = estimate_turn(c);
    c->warm_up = elapsed < 20 * (uint64_t)TURN_TICKS;
    while (elapsed < TURN_TICKS / 2) {
        c->repetitions *= 2;
        elapsed = estimate_turn(c);
    }
    c->period = 1;
    while ((c->period + 1) * (c->period + 1) * 4 * TURN_TICKS <= elapsed) {
        c->period++;
    }
}

static void run_round(const struct bench_case *cases, size_t count, uint64_t round)
{
    for (size_t i = 0; i < count; i++) {
        if (i % 16 == 0) {
            time_core_cycles();
        }
        if (round < FULL_ROUNDS || (round + i) % cases[i].period == 0) {
            const uint64_t elapsed = take_turn(&cases[i]);
            printf("%zu %" PRIu64 " %" PRIu64 "\n", i, cases[i].repetitions, elapsed);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc < 5 || argc % 3 != 2) {
        fail("usage", "harness SECONDS [MODULE SUBJECT OPERATION]...");
    }
    const double budget = strtod(argv[1], NULL) * 1e9;
    const size_t count = (size_t)argc / 3;
    struct bench_case *cases = calloc(count, sizeof *cases);
    if (cases == NULL) {
        fail("calloc", "out of memory");
    }

    /* Loading comes before pinning, so that threads which a module starts can run elsewhere. */
    for (size_t i = 0; i < count; i++) {
        cases[i] = load(&argv[2 + (3 * i)]);
    }
    pin_to_this_core();
    const uint64_t first_nanosecond = nanoseconds();
    const uint64_t first_tick = ticks();
    for (size_t i = 0; i < count; i++) {
        fit_to_turn(&cases[i]);
    }

    uint64_t round = 0;
    while (round < FULL_ROUNDS) {
        run_round(cases, count, round++);
    }
    const uint64_t start = nanoseconds();
    while ((double)(nanoseconds() - start) < budget) {
        run_round(cases, count, round++);
    }
    printf("nanoseconds %" PRIu64 " %" PRIu64 "\n", nanoseconds() - first_nanosecond,
           ticks() - first_tick);
    free(cases);
    return fflush(stdout) == 0 ? 0 : 1;
}
