/* Prints one of the files that describe the settings. It is a tool of the build, and is not installed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "settings/value.h"
#include "util/maths.h"

#define ORIGIN "Made from src/settings/table.c by `ninja update-settings-docs`."

#define SYNTAX                                                                                        \
    "The config file has `key = value` lines under `[section]` headings. Comments start with `#`\n"   \
    "or `;`, at the start of a line or after a space. Letter case does not count, a value may be\n"   \
    "quoted, and of two lines with one key the later counts. Numbers take a decimal point and no\n"   \
    "unit. The file is UTF-8, and a line holds up to 199 bytes before its comment. A file with any\n" \
    "fault is refused whole, with the line and the cause. A relative `seal.font`, `seal.image` or\n"  \
    "`attract.folder` starts from the file's own folder.\n\n"                                         \
    "Each of these outranks the one before: the defaults, the config file, the header of a stroke\n"  \
    "file, and `--set section.key=value`. A stroke file can carry only the look settings.\n"          \
    "`moyun config` prints the settings in force, and `moyun config --check` checks them.\n"

#define PLACE                                                                                       \
    "Moyun reads `/etc/moyun/moyun.conf`, or `PREFIX/etc/moyun/moyun.conf` if built for a prefix\n" \
    "other than `/usr`. It need not exist. `--config FILE` names another.\n"

/* In scdoc, bold stands in for Markdown's code, and an underscore could start an underline. */
static void put_scdoc(const char *text)
{
    for (; *text; text++) {
        if (strchr("_*\\", *text))
            putchar('\\');
        putchar(*text == '`' ? '*' : *text);
    }
}

static void put_config_row(const struct setting *setting)
{
    if (setting_opens_section(setting))
        printf("\n[%s]\n", setting_section(setting).text);
    printf("\n# %s\n# Takes %s.\n#%s = %s\n", setting->help, setting_range(setting).text,
           setting_name(setting), setting->initial);
}

static void put_markdown_row(const struct setting *setting)
{
    if (setting_opens_section(setting))
        printf("\n## [%s]\n\n| Key | Default | Takes | Look | Meaning |\n|---|---|---|---|---|\n",
               setting_section(setting).text);
    printf("| `%s` | `%s` | %s | %s | %s |\n", setting_name(setting), setting->initial,
           setting_range(setting).text, setting->is_look ? "yes" : "no", setting->help);
}

static void put_manual_row(const struct setting *setting)
{
    if (setting_opens_section(setting))
        printf("\n## [%s]\n", setting_section(setting).text);
    char entry[1024];
    snprintf(entry, sizeof entry, "\n`%s` = %s\n\t%s\n\tTakes %s.%s\n", setting_name(setting),
             setting->initial, setting->help, setting_range(setting).text,
             setting->is_look ? " A look setting." : "");
    put_scdoc(entry);
}

static void put_rows(void (*put_row)(const struct setting *))
{
    for (size_t i = 0; i < settings_count; i++)
        put_row(&settings_table[i]);
}

static void put_config(void)
{
    fputs("# Moyun's settings, at their defaults. To change one, remove the # before its key.\n"
          "# `moyun config --check` checks this file, and moyun.conf(5) describes it.\n",
          stdout);
    put_rows(put_config_row);
}

static void put_markdown(void)
{
    fputs("<!-- " ORIGIN " -->\n\n# Settings\n\n" PLACE "\n"
          "```ini\n[paper]\nkind = half-sized\ndrying_s = 60\n```\n\n" SYNTAX,
          stdout);
    put_rows(put_markdown_row);
}

static void put_manual(void)
{
    fputs("moyun.conf(5)\n\n; " ORIGIN "\n\n# NAME\n\nmoyun.conf - settings of the Moyun ink exhibit\n\n"
          "# DESCRIPTION\n\n",
          stdout);
    put_scdoc(PLACE "\n" SYNTAX);
    fputs("\n# SETTINGS\n\nEach is shown with its default.\n", stdout);
    put_rows(put_manual_row);
    fputs("\n# SEE ALSO\n\n*moyun*(1)\n", stdout);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*put)(void);
    } pages[] = {{"moyun.conf", put_config}, {"settings.md", put_markdown}, {"moyun.conf.5.scd", put_manual}};
    for (size_t i = 0; argc == 2 && i < LENGTH(pages); i++) {
        if (strcmp(argv[1], pages[i].name) == 0) {
            pages[i].put();
            return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    fputs("Usage: settings-pages moyun.conf | settings.md | moyun.conf.5.scd\n", stderr);
    return EXIT_FAILURE;
}
