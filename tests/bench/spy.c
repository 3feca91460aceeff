#include "spy.h"

#include <EGL/egl.h>
#include <GLES3/gl32.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "gpu/tile_set.h"
#include "util/alloc.h"
#include "util/maths.h"

#define WRAP(function) __typeof__(function) __real_##function, __wrap_##function

WRAP(gpu_program_compute);
WRAP(gpu_program_draw);
WRAP(tile_set_run);
WRAP(glUseProgram);
WRAP(glDispatchCompute);
WRAP(glDrawArrays);
WRAP(glTexStorage2D);
WRAP(alloc_zeroed);
WRAP(alloc_resize);

struct spy spy;

static void begin_program(const char *name, const char *defines)
{
    spy.current = &spy.programs[spy.count++ % LENGTH(spy.programs)];
    snprintf(spy.current->name, sizeof spy.current->name, "%.*s%s%s%s%s%s", (int)strcspn(name, "."), name,
             strstr(defines, "SLOW") ? "+slow" : "", strstr(defines, "STRESS") ? "+stress" : "",
             strstr(defines, "RIM") ? "+rim" : "", strstr(defines, "PIXELS") ? "+pixels" : "",
             strstr(defines, "SEALS") ? "+seals" : "");
}

GLuint __wrap_gpu_program_compute(const struct shader_source *source, const char *defines)
{
    begin_program(source->name, defines);
    return spy.current->id = __real_gpu_program_compute(source, defines);
}

GLuint __wrap_gpu_program_draw(const struct shader_source *vertex, const struct shader_source *fragment)
{
    begin_program(fragment->name, "");
    return spy.current->id = __real_gpu_program_draw(vertex, fragment);
}

void __wrap_tile_set_run(struct tile_set *set, struct tile_program program)
{
    __real_tile_set_run(set, program);
    for (int word = 0; set->has_any && word < set->listed * set->entry_words; word++) {
        if (word % set->entry_words)
            spy.current->dab_visits += TILE * TILE * __builtin_popcount(set->list[word]);
    }
}

void __wrap_glUseProgram(GLuint program)
{
    for (size_t i = 0; i < LENGTH(spy.programs); i++) {
        if (spy.programs[i].id == program)
            spy.current = &spy.programs[i];
    }
    __real_glUseProgram(program);
}

void __wrap_glDispatchCompute(GLuint x, GLuint y, GLuint z)
{
    spy.current->calls++;
    spy.current->invocations += (int64_t)x * y * z * GROUP_SIZE;
    __real_glDispatchCompute(x, y, z);
}

void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    spy.current->calls++;
    __real_glDrawArrays(mode, first, count);
}

void __wrap_glTexStorage2D(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height)
{
    bool is_narrow = format == GL_RGBA8 || format == GL_R32UI;
    spy.texture_bytes += (format == GL_RGBA32UI ? 16.0 : is_narrow ? 4.0 : 8.0) * width * height;
    __real_glTexStorage2D(target, levels, format, width, height);
}

void *__wrap_alloc_zeroed(size_t count, size_t size)
{
    spy.allocations++;
    return __real_alloc_zeroed(count, size);
}

void *__wrap_alloc_resize(void *block, size_t count, size_t size)
{
    spy.allocations++;
    return __real_alloc_resize(block, count, size);
}

void spy_reset(void)
{
    spy.allocations = 0;
    spy.texture_bytes = 0;
    for (size_t i = 0; i < LENGTH(spy.programs); i++)
        spy.programs[i].calls = spy.programs[i].invocations = spy.programs[i].dab_visits = 0;
}

int64_t spy_calls(void)
{
    int64_t calls = 0;
    for (size_t i = 0; i < LENGTH(spy.programs); i++)
        calls += spy.programs[i].calls;
    return calls;
}

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                          const GLchar *text, const void *data)
{
    (void)source, (void)type, (void)id, (void)severity, (void)data;
    printf("says %s %.*s\n", spy.current ? spy.current->name : "-", length, text);
}

void spy_listen_to_driver(void)
{
    ((PFNGLDEBUGMESSAGECALLBACKPROC)eglGetProcAddress("glDebugMessageCallbackKHR"))(print_message, NULL);
    ((PFNGLDEBUGMESSAGECONTROLPROC)eglGetProcAddress("glDebugMessageControlKHR"))(
        GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

void spy_print(int frames)
{
    for (const struct spied_program *program = spy.programs; program < spy.programs + spy.count; program++)
        printf("runs %s %.3f %.0f %.0f\n", program->name, (double)program->calls / frames,
               (double)program->invocations / frames, (double)program->dab_visits / frames);
}
