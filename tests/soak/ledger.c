#include "ledger.h"

#include <GLES3/gl31.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#include "util/alloc.h"

#define WRAP(function) __typeof__(function) __real_##function, __wrap_##function

enum { BLOCK_LIMIT = 4096 };

static struct ledger ledger;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *blocks[BLOCK_LIMIT]; /* so that what a library allocated is not counted when it is freed */
static int block_count;

struct ledger ledger_read(void)
{
    pthread_mutex_lock(&lock);
    struct ledger now = ledger;
    pthread_mutex_unlock(&lock);
    return now;
}

static void *enter(void *block)
{
    pthread_mutex_lock(&lock);
    if (block_count == BLOCK_LIMIT)
        abort();
    blocks[block_count++] = block;
    ledger.heap_bytes += (int64_t)malloc_usable_size(block);
    if (ledger.heap_bytes > ledger.peak_heap_bytes)
        ledger.peak_heap_bytes = ledger.heap_bytes;
    pthread_mutex_unlock(&lock);
    return block;
}

static void strike(void *block)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; i < block_count; i++) {
        if (blocks[i] == block) {
            blocks[i] = blocks[--block_count];
            ledger.heap_bytes -= (int64_t)malloc_usable_size(block);
        }
    }
    pthread_mutex_unlock(&lock);
}

WRAP(alloc_zeroed);
WRAP(alloc_resize);
WRAP(free);

void *__wrap_alloc_zeroed(size_t count, size_t size)
{
    return enter(__real_alloc_zeroed(count, size));
}

void *__wrap_alloc_resize(void *block, size_t count, size_t size)
{
    strike(block);
    return enter(__real_alloc_resize(block, count, size));
}

void __wrap_free(void *block)
{
    strike(block);
    __real_free(block);
}

#define COUNT_NAMES(kind)                                          \
    WRAP(glGen##kind);                                             \
    WRAP(glDelete##kind);                                          \
    void __wrap_glGen##kind(GLsizei count, GLuint *names)          \
    {                                                              \
        __real_glGen##kind(count, names);                          \
        ledger.gl_objects += count;                                \
    }                                                              \
    void __wrap_glDelete##kind(GLsizei count, const GLuint *names) \
    {                                                              \
        for (int i = 0; i < count; i++)                            \
            ledger.gl_objects -= names[i] != 0;                    \
        __real_glDelete##kind(count, names);                       \
    }

COUNT_NAMES(Buffers)
COUNT_NAMES(Framebuffers)
COUNT_NAMES(Textures)

WRAP(glCreateProgram);
WRAP(glDeleteProgram);
WRAP(glFenceSync);
WRAP(glDeleteSync);

GLuint __wrap_glCreateProgram(void)
{
    ledger.gl_objects++;
    return __real_glCreateProgram();
}

void __wrap_glDeleteProgram(GLuint program)
{
    ledger.gl_objects -= program != 0;
    __real_glDeleteProgram(program);
}

GLsync __wrap_glFenceSync(GLenum condition, GLbitfield flags)
{
    ledger.gl_objects++;
    return __real_glFenceSync(condition, flags);
}

void __wrap_glDeleteSync(GLsync sync)
{
    ledger.gl_objects -= sync != NULL;
    __real_glDeleteSync(sync);
}
