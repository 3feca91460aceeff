/*
 * Preloaded into sanitized tests. EGL unloads its driver before LeakSanitizer looks, and what the driver's
 * globals held then seems lost. With the driver kept, nothing needs suppressing.
 */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
