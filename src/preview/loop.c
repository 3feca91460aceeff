#include "preview/loop.h"

#include "preview/keys.h"
#include "util/clock.h"

#define NS_PER_MS (NS_PER_S / 1000)
#define GLANCE_NS (NS_PER_S / 20) /* between looks at the config file */
#define TOUCH_NS (NS_PER_S / 4)   /* a stroke counts as going on for this long after it last moved */

static enum activity activity_of(const struct preview *preview)
{
    return preview->needs_frame ? ACTIVITY_PAINTING : easel_activity(&preview->easel);
}

static int64_t frame_due_ns(const struct preview *preview)
{
    return pacer_next_start_ns(&preview->pacer, activity_of(preview));
}

static struct caption_text caption_of(const struct preview *preview)
{
    const struct easel *easel = &preview->easel;
    struct caption_text words = {.is_error = *preview->config_fault.text || preview->news.is_error};
    if (words.is_error)
        snprintf(words.text, sizeof words.text, "%s",
                 *preview->config_fault.text ? preview->config_fault.text : preview->news.text);
    else
        snprintf(words.text, sizeof words.text, KEYS_LEGEND "\n%spicture %dx%d, lattice %d  ·  %.1024s",
                 easel->recording ? "● recording  ·  " : "", easel->picture.width_px,
                 easel->picture.height_px, easel->in_force.sim.lattice_width, preview->news.text);
    return words;
}

static void draw(struct preview *preview, int64_t start_ns)
{
    enum activity activity = activity_of(preview);
    bool is_touched = start_ns - preview->easel.worked_ns < TOUCH_NS;
    preview->needs_frame = false;
    easel_advance(&preview->easel, start_ns,
                  pacer_allow_ticks(&preview->pacer, start_ns, ENGINE_TICK_NS, is_touched));
    easel_present(&preview->easel, &preview->window.output);
    pacer_note_frame(&preview->pacer, activity, start_ns, clock_now_ns());
    struct caption_text words = caption_of(preview);
    window_show(&preview->window, &words);
}

static void take_event(struct preview *preview, const SDL_Event *event, int64_t time_ns)
{
    struct sample sample;
    if (pointer_sample(&preview->window.pointer, event, &sample)) {
        sample.time_ns = time_ns;
        easel_take(&preview->easel, &sample);
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        keys_obey(preview, event->key.keysym.sym);
    } else if (event->type == SDL_WINDOWEVENT) {
        window_measure(&preview->window);
        easel_lay_on(&preview->easel, &preview->window.output);
        preview->needs_frame = true;
    } else if (event->type == SDL_QUIT) {
        preview->is_over = true;
    }
}

/*
 * SDL stamps an event when it is fetched, and a stroke's width follows its speed. So those that piled up
 * since the last fetch, during a frame, a reload or a stall, are spread evenly over that time. Gives the time
 * up to which all have been taken.
 */
static int64_t take_events(struct preview *preview, int64_t since_ns)
{
    SDL_Event events[512];
    int64_t start_ns = clock_now_ns();
    SDL_PumpEvents();
    int count = SDL_PeepEvents(events, LENGTH(events), SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    int64_t span_ns = (count > 0 ? clock_now_ns() : start_ns) - since_ns;
    for (int i = 0; i < count && !preview->is_over; i++)
        take_event(preview, &events[i], since_ns + span_ns * (i + 1) / count);
    return since_ns + span_ns;
}

static void wait_for_work(const struct preview *preview)
{
    int64_t wait_ns = frame_due_ns(preview) - clock_now_ns();
    if (wait_ns > 0)
        SDL_WaitEventTimeout(NULL, (int)((wait_ns < GLANCE_NS ? wait_ns : GLANCE_NS) / NS_PER_MS) + 1);
}

void loop_run(struct preview *preview)
{
    int64_t now_ns = clock_now_ns();
    while (!preview->is_over) {
        wait_for_work(preview);
        now_ns = take_events(preview, now_ns);
        if (!preview->is_over && now_ns >= frame_due_ns(preview))
            draw(preview, now_ns);
        if (!preview->is_over && watch_sees_change(&preview->watch, now_ns))
            preview_reload(preview);
    }
}
