#include "cli/bench_report.h"

#include <json.h>
#include <stdio.h>

#include "gpu/context.h"

static void print_figure(struct figure figure)
{
    char text[48];
    int digits = figure.p99_ms < 1 ? 3 : figure.p99_ms < 10 ? 2 : 1;
    snprintf(text, sizeof text, "%.*f/%.*f", digits, figure.median_ms, digits, figure.p99_ms);
    printf(" %12s", text);
}

void bench_report_table(const struct bench_result *results, int count)
{
    const struct measurement *first = &results->measurement;
    printf("%s\n%dx%d pixels, %dx%d cells, %d steps a second\nMilliseconds, as median/99th percentile:\n\n",
           gpu_renderer_name(), results->size.width_px, results->size.height_px, first->lattice.width_px,
           first->lattice.height_px, first->steps_per_tick * TICKS_PER_S);
    printf("%-5s %5s %7s %12s", "scene", "wet", "stepped", "step");
    for (int pass = 0; pass < PASS_COUNT; pass++)
        printf(" %12s", pass_names[pass]);
    printf(" %12s\n", "frame");
    for (const struct bench_result *result = results; result < results + count; result++) {
        const struct measurement *measured = &result->measurement;
        printf("%-5s %4.0f%% %6.0f%%", scene_names[result->scene], 100 * measured->wet_share,
               100 * measured->stepped_share);
        print_figure(measured->step);
        for (int pass = 0; pass < PASS_COUNT; pass++)
            print_figure(measured->passes[pass]);
        print_figure(measured->frame);
        putchar('\n');
    }
}

static void add_figure(struct json_object *object, const char *name, struct figure figure)
{
    char key[32];
    snprintf(key, sizeof key, "%s_ms", name);
    json_object_object_add(object, key, json_object_new_double(figure.median_ms));
    snprintf(key, sizeof key, "%s_p99_ms", name);
    json_object_object_add(object, key, json_object_new_double(figure.p99_ms));
}

static struct json_object *describe(const struct bench_result *result)
{
    const struct measurement *measured = &result->measurement;
    struct json_object *object = json_object_new_object();
    json_object_object_add(object, "scene", json_object_new_string(scene_names[result->scene]));
    json_object_object_add(object, "renderer", json_object_new_string(gpu_renderer_name()));
    json_object_object_add(object, "width_px", json_object_new_int(result->size.width_px));
    json_object_object_add(object, "height_px", json_object_new_int(result->size.height_px));
    json_object_object_add(object, "lattice_width", json_object_new_int(measured->lattice.width_px));
    json_object_object_add(object, "lattice_height", json_object_new_int(measured->lattice.height_px));
    json_object_object_add(object, "steps_per_s",
                           json_object_new_int(measured->steps_per_tick * TICKS_PER_S));
    json_object_object_add(object, "frames", json_object_new_int(measured->frames));
    json_object_object_add(object, "wet_share", json_object_new_double(measured->wet_share));
    json_object_object_add(object, "stepped_share", json_object_new_double(measured->stepped_share));
    add_figure(object, "step", measured->step);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        add_figure(object, pass_names[pass], measured->passes[pass]);
    add_figure(object, "frame", measured->frame);
    return object;
}

void bench_report_json(const struct bench_result *results, int count)
{
    struct json_object *list = json_object_new_array();
    for (int i = 0; i < count; i++)
        json_object_array_add(list, describe(&results[i]));
    puts(json_object_to_json_string_ext(list, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                  JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(list);
}

void bench_report_fit(struct fit fit, struct extent screen)
{
    printf(
        "\nFor a crowd on a %dx%d screen at %d Hz, these suit this machine. moyun run picks them by itself.\n"
        "  --set display.picture_width=%d --set sim.lattice_width=%d\n",
        screen.width_px, screen.height_px, MEASURE_FRAMES_PER_S, fit.picture.width_px, fit.lattice_width);
}
