/* Lets people scribble on a table with no screen, says how much paper stayed clear, and takes a picture of
 * it. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu/context.h"
#include "settings/value.h"
#include "store/png_file.h"
#include "table.h"
#include "util/text.h"

enum { LOOK_EVERY_S = 10 };

/* The table starts full. From then on each place is taken for `busy` of the time, in stays of a few minutes.
 */
static void let_people_come(struct table *table, float busy)
{
    for (int place = 0; place < TABLE_PLACES; place++) {
        bool is_free = table->visitors[place].leaves_ns < table->desk.time_ns + LOOK_EVERY_S * NS_PER_S;
        float chance = random_between(&table->random, 0, 1) * (1 - busy) * 120;
        if (is_free && (chance <= busy * LOOK_EVERY_S || !table->desk.time_ns))
            table_admit(table, place, random_between(&table->random, 40, 200));
    }
}

static void open_for(struct table *table, int duration_s, float busy)
{
    double sum = 0;
    double least = 1;
    int looks = divide_up(duration_s, LOOK_EVERY_S);
    for (int look = 0; look < looks; look++) {
        let_people_come(table, busy);
        table_run(table, fminf(LOOK_EVERY_S, duration_s - look * LOOK_EVERY_S));
        double clear = table_clear_share(table);
        sum += clear;
        least = fmin(least, clear);
    }
    printf("%d strokes; clear paper: %.0f%% on average, %.0f%% at least, %.0f%% at the end\n", table->strokes,
           100 * sum / looks, 100 * least, 100 * table_clear_share(table));
}

static bool take_picture(struct table *table, const char *path)
{
    const struct desk *desk = &table->desk;
    struct staged_file file;
    if (*table->settings.keep.base_url)
        board_show_code(&table->host.board, 0, table->settings.keep.base_url, desk->time_ns);
    table->host.board.can_keep = true;
    table_look(table);
    return staged_file_open(&file, path) &&
           png_file_write(&file, &(struct image){desk->canvas.width, desk->canvas.height, desk->rgba}) &&
           staged_file_commit(&file);
}

int main(int argc, char **argv)
{
    static struct table table;
    struct settings settings;
    struct problem problem = {"usage: visit WxH SECONDS BUSY_SHARE OUT.png [KEY=VALUE...]"};
    int width_px;
    int height_px;
    long double duration_s;
    long double busy;
    settings_init(&settings);
    bool is_valid = argc >= 5 && text_to_size(argv[1], &width_px, &height_px) &&
                    text_to_number(argv[2], &duration_s) && text_to_number(argv[3], &busy);
    for (int i = 5; is_valid && i < argc; i++)
        is_valid = settings_assign(&settings, argv[i], &problem);
    if (!is_valid)
        return fprintf(stderr, "%s\n", problem.text), 2;
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu))
        return EXIT_FAILURE;
    table_init(&table, &settings, width_px, height_px);
    open_for(&table, (int)duration_s, (float)busy);
    bool is_taken = take_picture(&table, argv[4]);
    table_finish(&table);
    gpu_context_finish(&gpu);
    return is_taken ? EXIT_SUCCESS : EXIT_FAILURE;
}
