// A stack machine and a little geometry. Compiled by clang and imported into the `llvm` dialect,
// it has most of what C brings there: debug information, aliasing, loop hints and intrinsics.
typedef __SIZE_TYPE__ size_t;
typedef __builtin_va_list va_list;

int printf(const char *format, ...);
void *malloc(size_t bytes);
void free(void *memory);
_Noreturn void abort(void);

enum opcode { PUSH, ADD, MULTIPLY, ROTATE, SKIP_IF_ZERO, HALT = 100 };

typedef union {
    long whole;
    double real;
    unsigned char bytes[8];
} word;

struct instruction {
    enum opcode code : 8;
    unsigned is_traced : 1;
    signed argument : 23;
};

typedef struct cell {
    word value;
    struct cell *below;
    struct machine *owner;
} cell;

struct machine {
    cell *top;
    long (*combine[2])(long, long);
    char name[24];
    volatile int is_interrupted;
};

typedef struct {
    float x, y, z;
} point;

static const char *const names[] = {"push", "add", "multiply", "rotate", "skip\tif \"0\""};
const struct instruction demo[] = {{PUSH, 0, 6}, {PUSH, 1, -7}, {MULTIPLY, 1, 0}, {HALT, 0, 0}};
point corners[2][2] = {{{0, 0, 0}, {1, 0, 0.5f}}, {{0, 1, -0.1f}, {1, 1, 1e30f}}};
_Thread_local unsigned long steps;
_Atomic int live_cells;
static int histogram[256];

static long add(long a, long b) {
    long sum;
    return __builtin_add_overflow(a, b, &sum) ? __LONG_MAX__ : sum;
}

static long multiply(long a, long b) { return a * b; }

static inline void push(struct machine *machine, long value) {
    cell *fresh = malloc(sizeof *fresh);
    if (__builtin_expect(!fresh, 0))
        abort();
    *fresh = (cell){{value}, machine->top, machine};
    machine->top = fresh;
    live_cells++;
}

static inline long pop(struct machine *machine) {
    cell taken = *machine->top;
    free(machine->top);
    machine->top = taken.below;
    live_cells--;
    return taken.value.whole;
}

long run(struct machine *machine, const struct instruction *next) {
    for (; !machine->is_interrupted; next++, steps++) {
        if (next->is_traced)
            printf("%s: %s %d\n", machine->name, names[next->code], next->argument);
        switch (next->code) {
        case PUSH:
            push(machine, next->argument);
            break;
        case ADD:
        case MULTIPLY: {
            long right = pop(machine), left = pop(machine);
            push(machine, machine->combine[next->code - ADD](left, right));
            break;
        }
        case ROTATE: {
            unsigned long bits = pop(machine);
            push(machine, bits << 13 | bits >> 51);
            break;
        }
        case SKIP_IF_ZERO:
            next += pop(machine) == 0;
            break;
        case HALT:
            goto done;
        default:
            __builtin_trap();
        }
    }
done:
    return pop(machine);
}

double mean(int count, ...) {
    va_list arguments;
    double total = 0;
    __builtin_va_start(arguments, count);
    for (int i = 0; i < count; i++)
        total += __builtin_va_arg(arguments, double);
    __builtin_va_end(arguments);
    return total / count;
}

static inline void scale_into(float *restrict to, const float *restrict from, float by, size_t n) {
    for (size_t i = 0; i < n; i++)
        to[i] += by * from[i];
}

void blend(float *to, const float *first, const float *second, size_t n) {
    scale_into(to, first, 0.25f, n);
    scale_into(to, second, 0.75f, n);
}

int peak(const short *samples, int count) {
    int highest = 0;
#pragma clang loop vectorize_width(8) interleave_count(2)
    for (int i = 0; i < count; i++) {
        int size = samples[i] < 0 ? -samples[i] : samples[i];
        highest = size > highest ? size : highest;
    }
    return highest;
}

point farther(point a, point b) {
    float difference = a.x * a.x + a.y * a.y + a.z * a.z - b.x * b.x - b.y * b.y - b.z * b.z;
    return __builtin_fabsf(difference) < 1e-6f || difference > 0 ? a : b;
}

int commonest_byte(const word *words, unsigned count) {
    unsigned char copy[count * sizeof(word) + 1];
    int best = 0;
    __builtin_memset(histogram, 0, sizeof histogram);
    __builtin_memcpy(copy, words, count * sizeof(word));
    for (size_t i = 0; i < count * sizeof(word); i++)
        if (++histogram[copy[i]] > histogram[best])
            best = copy[i];
    return best + __builtin_popcount(count);
}

int main(void) {
    struct machine machine = {.combine = {add, multiply}, .name = "d\xC3\xA9mo"};
    word result = {.whole = run(&machine, demo)};
    long double spread = mean(3, 1.0, 2.5, (double)farther(corners[0][1], corners[1][0]).z);
    printf("%ld in %lu steps, %Lf, %d\n", result.whole, steps, spread / 4, commonest_byte(&result, 1));
    return result.whole != -42;
}
