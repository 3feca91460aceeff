#include "support.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "settings/value.h"

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}

int scratch_enter(void **state)
{
    char folder[] = P_tmpdir "/moyun-test-XXXXXX";
    if (!mkdtemp(folder))
        return -1;
    *state = strdup(folder);
    return chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state)
{
    int result = chdir("/") || nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void assert_file_holds(const char *path, const char *text)
{
    char found[256];
    FILE *stream = fopen(path, "r");
    assert_non_null(stream);
    found[fread(found, 1, sizeof found - 1, stream)] = '\0';
    fclose(stream);
    assert_string_equal(found, text);
}

static const char *random_choice(const char *const *choices, struct random *random)
{
    int count = 1;
    while (choices[count])
        count++;
    return choices[random_below(random, count)];
}

static struct setting_text random_value(const struct setting *setting, struct random *random)
{
    struct setting_text value;
    double number = setting->low + (setting->high - setting->low) * random_between(random, 0, 1);
    if (random_below(random, 4) == 0)
        snprintf(value.text, sizeof value.text, "%s", setting->initial);
    else if (setting->type == SETTING_CHOICE)
        snprintf(value.text, sizeof value.text, "%s", random_choice(setting->choices, random));
    else if (setting->type == SETTING_TEXT)
        snprintf(value.text, sizeof value.text, setting->is_phrase ? "/墨's ink#%u" : "/墨-%u",
                 random_next(random));
    else if (setting->type == SETTING_MODE)
        snprintf(value.text, sizeof value.text, "%dx600@%f", 1 + random_below(random, 8000),
                 random_between(random, 24, 240));
    else
        snprintf(value.text, sizeof value.text, "%.*f", setting->type == SETTING_REAL ? 12 : 0, number);
    return value;
}

struct settings random_settings(struct random *random)
{
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    for (size_t i = 0; i < settings_count; i++) {
        const struct setting *setting = &settings_table[i];
        if (!setting_parse(setting, &settings, random_value(setting, random).text, &problem))
            fail_msg("%s", problem.text);
    }
    return settings;
}

void damage(char *text, size_t size, struct random *random)
{
    static const char bytes[] = "\n\r\t =[]#;\"'.,-e9x@\xff";
    for (int left = 1 + random_below(random, 3); left > 0; left--)
        text[random_below(random, (int)size)] = bytes[random_below(random, sizeof bytes)];
}

int count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}
