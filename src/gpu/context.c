#include "gpu/context.h"

#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <string.h>

#include "util/log.h"
#include "util/maths.h"

/* Returns what went wrong, or NULL. */
static const char *start(struct gpu_context *gpu, EGLenum platform, void *native_display)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    *gpu = (struct gpu_context){.display = eglGetPlatformDisplay(platform, native_display, NULL)};
    const char *fault = NULL;
    if (!eglInitialize(gpu->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API))
        fault = "no EGL driver starts (is Mesa or the board's GPU driver installed?)";
    else if (!(gpu->context = eglCreateContext(gpu->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)))
        fault = "the GPU driver does not offer OpenGL ES 3.1";
    else if (!eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->context))
        fault = "the GPU driver cannot work without a window";
    if (fault)
        gpu_context_finish(gpu);
    return fault;
}

bool gpu_context_init(struct gpu_context *gpu, EGLenum platform, void *native_display)
{
    const char *fault = start(gpu, platform, native_display);
    if (fault)
        log_error("%s", fault);
    return !fault;
}

static bool start_on_hardware(struct gpu_context *gpu)
{
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!list || !describe || !list(LENGTH(devices), devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_MESA_device_software"))
            continue;
        if (!start(gpu, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

bool gpu_context_init_headless(struct gpu_context *gpu)
{
    return start_on_hardware(gpu) ||
           gpu_context_init(gpu, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

void gpu_context_finish(struct gpu_context *gpu)
{
    if (gpu->display) {
        eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (gpu->context)
            eglDestroyContext(gpu->display, gpu->context);
        eglTerminate(gpu->display);
        eglReleaseThread();
    }
    *gpu = (struct gpu_context){0};
}

const char *gpu_renderer_name(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

bool gpu_is_software(void)
{
    return strstr(gpu_renderer_name(), "llvmpipe") || strstr(gpu_renderer_name(), "softpipe");
}
