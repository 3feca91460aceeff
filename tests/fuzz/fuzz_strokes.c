/* Whatever is accepted must be in time order, with positions that are numbers. */
#include "fuzz.h"
#include "input/score.h"

static void check(const struct score *score)
{
    int64_t time_ns = 0;
    for (size_t i = 0; i < score->count; i++) {
        const struct contact *contact = &score->events[i].contact;
        require(contact->time_ns >= time_ns && isfinite(contact->position_mm.x + contact->position_mm.y));
        time_ns = contact->time_ns;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = fopen(fuzz_file(data, size), "re");
    struct settings settings;
    settings_init(&settings);
    struct stroke_reader reader;
    struct score score = {0};
    struct problem problem;
    if (stroke_reader_init(&reader, stream, "input", &settings, &problem)) {
        reader.brush = brush_spec_for_tone(settings.brush.size_mm, settings.brush.tone);
        if (score_read(&score, &reader, &problem))
            check(&score);
    }
    score_finish(&score);
    fclose(stream);
    return 0;
}
