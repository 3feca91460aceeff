#include "keep_well.h"

#include <stdio.h>

#include "settings/value.h"

void pass_with_album(int64_t duration_ns)
{
    for (int64_t end_ns = fake.now_ns + duration_ns; fake.now_ns < end_ns;) {
        pass(10 * MS);
        if (stage.show.easel.engine)
            glFinish();
        job_wait(&stage.show.courier.errand.job);
    }
}

void pass_until_kept(void)
{
    for (int rounds = 0; courier_is_busy(&stage.show.courier); rounds++) {
        assert_true(rounds < 10000);
        pass_with_album(10 * MS);
    }
}

struct fake_card *start_with_wells(int width_px, int height_px, const char *base_url)
{
    assert_true(settings_set(&stage.settings, "keep.base_url", base_url, &(struct problem){0}));
    stage.settings.wells.edges = WELLS_TOP_AND_BOTTOM;
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, width_px, height_px);
    plug_device(PANEL, DEVICE_PANEL);
    pass_with_album(100 * MS);
    paint_blot((struct vec2){0.1F, 0.4F});
    return card;
}

struct vec2 well_place(int station, enum well well)
{
    const struct well_layout *layout = &stage.show.easel.host.wells.layout;
    struct vec2 centre_mm = well_layout_centre(layout, station, well);
    return (struct vec2){centre_mm.x / layout->sheet_mm.x, centre_mm.y / layout->sheet_mm.y};
}

static void touch_wells(unsigned stations, enum contact_phase phase)
{
    for (int station = 0; station < STATION_LIMIT; station++) {
        if (stations >> station & 1)
            deliver((struct seat_event){SEAT_SAMPLE, .sample = {.serial = PANEL,
                                                                .kind = DEVICE_PANEL,
                                                                .id = station,
                                                                .phase = phase,
                                                                .time_ns = fake.now_ns,
                                                                .position = well_place(station, WELL_KEEP)}});
    }
}

void hold_keep_wells(unsigned stations)
{
    touch_wells(stations, CONTACT_DOWN);
    fake.now_ns += nanoseconds_of(WELLS_HOLD_S); /* the frames between show only a ring */
    pass_with_album(20 * MS);
    touch_wells(stations, CONTACT_UP);
}

void photograph(const struct fake_card *card, const char *path)
{
    const struct gbm_bo *picture = fake_picture(card, 0);
    FILE *stream = fopen(path, "w");
    assert_true(picture && stream);
    fprintf(stream, "P5 %d %d 255\n", picture->width_px, picture->height_px);
    for (int y = picture->height_px - 1; y >= 0; y--) {
        for (int x = 0; x < picture->width_px; x++)
            fputc(picture->rgba[4 * (y * picture->width_px + x) + 1], stream);
    }
    assert_int_equal(fclose(stream), 0);
}
