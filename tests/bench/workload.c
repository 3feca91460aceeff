/* Runs the crowd at 1080p, and prints each program's work in a frame and what the driver says of compiling
 * it. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/measure.h"
#include "gpu/context.h"
#include "settings/value.h"
#include "spy.h"

enum { FRAMES = 120 };

static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                          const GLchar *text, const void *data)
{
    (void)source, (void)type, (void)id, (void)severity, (void)data;
    printf("says %s %.*s\n", spy.current ? spy.current->name : "-", length, text);
}

static void listen_to_driver(void)
{
    ((PFNGLDEBUGMESSAGECALLBACKPROC)eglGetProcAddress("glDebugMessageCallbackKHR"))(print_message, NULL);
    ((PFNGLDEBUGMESSAGECONTROLPROC)eglGetProcAddress("glDebugMessageControlKHR"))(
        GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

static void print_work(struct trial *trial)
{
    spy_reset();
    for (int i = 0; i < FRAMES; i++) {
        trial_frame(trial);
        glFinish();
    }
    for (const struct spied_program *program = spy.programs; program < spy.programs + spy.count; program++)
        printf("runs %s %.3f %.0f %.0f\n", program->name, (double)program->calls / FRAMES,
               (double)program->invocations / FRAMES, (double)program->dab_visits / FRAMES);
}

int main(int argc, char **argv)
{
    const struct extent screen = {1920, 1080};
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    for (int i = 1; i + 1 < argc; i += 2) {
        if (!settings_set(&settings, argv[i], argv[i + 1], &problem)) {
            fprintf(stderr, "%s\nUsage: %s [KEY VALUE]...\n", problem.text, argv[0]);
            return 2;
        }
    }
    struct gpu_context gpu;
    if (!gpu_context_init(&gpu, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return EXIT_FAILURE;
    printf("on %s\n", gpu_renderer_name());
    listen_to_driver();
    struct trial trial;
    bool ready = trial_init(&trial, SCENE_CROWD, &settings, screen, screen);
    if (ready)
        print_work(&trial);
    trial_finish(&trial);
    gpu_context_finish(&gpu);
    return ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
