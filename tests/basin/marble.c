/* Plays a marbling in the basin, and writes pictures of the water and of its print. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu/context.h"
#include "painter/marbler.h"
#include "settings/value.h"
#include "store/png_file.h"
#include "tray.h"
#include "util/text.h"

static bool save(const struct tray *tray, const char *path)
{
    struct image image = {tray->picture.texture.width, tray->picture.texture.height, tray->rgba};
    struct staged_file file = {0};
    bool saved = staged_file_open(&file, path) && png_file_write(&file, &image) && staged_file_commit(&file);
    staged_file_discard(&file);
    return saved;
}

static bool marble(struct tray *tray, const char *water_path, const char *print_path)
{
    marbler_compose(tray->sheet.model.seed, tray->sheet.model.sheet_mm, score_add_contact, &tray->score);
    tray_rest(tray);
    tray_look_at_water(tray);
    if (!save(tray, water_path))
        return false;
    basin_print(tray->basin, &tray->sheet);
    tray_dry(tray);
    tray_look_at_paper(tray);
    return save(tray, print_path);
}

int main(int argc, char **argv)
{
    struct settings settings;
    struct problem problem = {0};
    int width_px = 0;
    int height_px = 0;
    settings_init(&settings);
    bool is_understood = argc >= 4 && argc % 2 == 0 && text_to_size(argv[1], &width_px, &height_px);
    for (int i = 4; is_understood && i < argc; i += 2)
        is_understood = settings_set(&settings, argv[i], argv[i + 1], &problem);
    if (!is_understood) {
        fprintf(stderr, "%s\nUsage: %s WIDTHxHEIGHT WATER.png PRINT.png [KEY VALUE]...\n", problem.text,
                argv[0]);
        return 2;
    }
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu))
        return EXIT_FAILURE;
    struct tray tray;
    tray_init(&tray, &settings, width_px, height_px, TICKS_PER_S);
    bool done = marble(&tray, argv[2], argv[3]);
    tray_finish(&tray);
    gpu_context_finish(&gpu);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
