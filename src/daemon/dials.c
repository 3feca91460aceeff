#include "daemon/dials.h"

#include <string.h>

#include "input/osc/ration.h"
#include "settings/value.h"
#include "util/clock.h"
#include "util/text.h"

#define PERIOD_NS (NS_PER_S / 20)
#define INK_PERIOD_NS NS_PER_S /* each such value shades the whole picture again */
#define SETTLING_NS NS_PER_S
#define REBUILD_PERIOD_NS (5 * NS_PER_S)

static size_t dial_count(void)
{
    return settings_count < DIAL_LIMIT ? settings_count : DIAL_LIMIT;
}

/* Text might name a file. */
const struct setting *dials_find(const char *key)
{
    for (const struct setting *setting = settings_table; setting < settings_table + dial_count(); setting++) {
        /* The lattice's size is the machine's affair, though a recording must carry it. */
        bool is_offered = setting->is_look && setting->offset != offsetof(struct settings, sim.lattice_width);
        if (is_offered && setting->type != SETTING_TEXT && text_same_name(key, setting->key))
            return setting;
    }
    return NULL;
}

static bool differs(const struct setting *setting, const struct settings *a, const struct settings *b)
{
    return memcmp((const char *)a + setting->offset, (const char *)b + setting->offset, setting->size) != 0;
}

static void copy_value(const struct setting *setting, struct settings *to, const struct settings *from)
{
    memcpy((char *)to + setting->offset, (const char *)from + setting->offset, setting->size);
}

static void heed_reload(struct dials *dials)
{
    if (dials->reload_count != dials->steward->reload_count)
        memset(dials->dials, 0, sizeof dials->dials);
    dials->reload_count = dials->steward->reload_count;
}

/* Only the engine knows what it can take in its stride. */
static void try_live(struct dials *dials, size_t index, int64_t now_ns)
{
    struct dial *dial = &dials->dials[index];
    if (dial->state != DIAL_TURNED || now_ns < dial->ready_ns)
        return;
    const struct setting *setting = &settings_table[index];
    struct steward *steward = dials->steward;
    struct settings before = steward->settings;
    copy_value(setting, &steward->settings, &dials->wanted);
    if (easel_retune(&steward->show.easel)) {
        dial->state = DIAL_AT_REST;
        show_request_frame(&steward->show);
    } else {
        steward->settings = before;
        dial->state = DIAL_NEEDS_NEW_SHEET;
        dials->rebuild_due_ns = now_ns + SETTLING_NS;
    }
    dial->ready_ns = now_ns + (strcmp(setting_section(setting).text, "ink") == 0 ? INK_PERIOD_NS : PERIOD_NS);
}

bool dials_turn(struct dials *dials, const struct setting *setting, const char *value,
                struct problem *problem)
{
    heed_reload(dials);
    size_t index = (size_t)(setting - settings_table);
    struct dial *dial = &dials->dials[index];
    struct settings before = dials->wanted;
    if (!setting_parse(setting, &dials->wanted, value, problem))
        return false;
    if (!differs(setting, &dials->wanted, &dials->steward->settings))
        dial->state = DIAL_AT_REST;
    else if (dial->state == DIAL_AT_REST || differs(setting, &dials->wanted, &before))
        dial->state = DIAL_TURNED;
    try_live(dials, index, clock_now_ns());
    return true;
}

static bool needs_new_sheet(const struct dials *dials)
{
    for (size_t i = 0; i < dial_count(); i++) {
        if (dials->dials[i].state == DIAL_NEEDS_NEW_SHEET)
            return true;
    }
    return false;
}

static bool may_rebuild(const struct dials *dials, int64_t now_ns)
{
    return needs_new_sheet(dials) && now_ns >= dials->rebuilt_ns + REBUILD_PERIOD_NS &&
           !sieve_is_touched(&dials->steward->show.intake.sieve);
}

static void rebuild(struct dials *dials)
{
    struct steward *steward = dials->steward;
    struct settings before = steward->settings;
    for (size_t i = 0; i < dial_count(); i++) {
        if (dials->dials[i].state != DIAL_AT_REST)
            copy_value(&settings_table[i], &steward->settings, &dials->wanted);
        dials->dials[i].state = DIAL_AT_REST;
    }
    if (!show_apply_settings(&steward->show))
        steward->settings = before;
    dials->rebuilt_ns = clock_now_ns();
}

void dials_note_cut(struct dials *dials)
{
    heed_reload(dials);
    if (may_rebuild(dials, clock_now_ns()))
        rebuild(dials);
}

int64_t dials_due_ns(const struct dials *dials)
{
    int64_t due_ns = CLOCK_NEVER;
    for (const struct dial *dial = dials->dials; dial < dials->dials + dial_count(); dial++) {
        if (dial->state != DIAL_AT_REST)
            due_ns = sooner(due_ns, dial->state == DIAL_TURNED ? dial->ready_ns : dials->rebuild_due_ns);
    }
    return due_ns;
}

void dials_act(struct dials *dials)
{
    heed_reload(dials);
    int64_t now_ns = clock_now_ns();
    for (size_t i = 0; i < dial_count(); i++)
        try_live(dials, i, now_ns);
    if (now_ns < dials->rebuild_due_ns)
        return;
    const struct easel *easel = &dials->steward->show.easel;
    if (may_rebuild(dials, now_ns) && (!easel->engine || easel_activity(easel) != ACTIVITY_PAINTING))
        rebuild(dials);
    dials->rebuild_due_ns = now_ns + SETTLING_NS / 4;
}
