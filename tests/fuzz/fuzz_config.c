/* Whatever is accepted must print as a file that reads back the same. */
#include <string.h>

#include "fuzz.h"
#include "settings/file.h"

static char *read_and_print(const uint8_t *data, size_t size)
{
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    if (!settings_read_file(&settings, fuzz_file(data, size), &problem))
        return NULL;
    char *text = NULL;
    FILE *stream = open_memstream(&text, &size);
    settings_print(&settings, stream);
    fclose(stream);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *first = read_and_print(data, size);
    if (!first)
        return 0;
    char *second = read_and_print((const uint8_t *)first, strlen(first));
    require(second && strcmp(first, second) == 0);
    free(first);
    free(second);
    return 0;
}
