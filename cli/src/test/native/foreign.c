/* The C side of ForeignCalls.java: structures by value, and upcalls. */
#include <pthread.h>

typedef struct { long a, b; } Longs;
typedef struct { double a, b; } Doubles;
typedef struct { long a; double b; } LongDouble;
typedef struct { double a; long b; } DoubleLong;
typedef struct { long a, b, c; } Large;
typedef struct { float a, b; } Floats;

#define THROUGH(type) type through##type(type (*f)(type), type x) { x.a += 1; x = f(x); x.b += 2; return x; }
THROUGH(Longs)
THROUGH(Doubles)
THROUGH(LongDouble)
THROUGH(DoubleLong)
THROUGH(Large)
THROUGH(Floats)

float spill(float (*f)(signed char, short, _Bool, long, long, long, unsigned short, float, int), long a, long b, long c,
        long d, long e, signed char g, float h) {
    return f(g, -2, 1, a + b, c + d, e, 0xff00, h, -9);
}

static void *twice(void *f) {
    ((void (*)(void)) f)();
    ((void (*)(void)) f)();
    return 0;
}

void twiceOnThread(void *f) {
    pthread_t thread;
    pthread_create(&thread, 0, twice, f);
    pthread_join(thread, 0);
}
