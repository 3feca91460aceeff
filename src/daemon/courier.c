#include "daemon/courier.h"

#include <stdio.h>
#include <string.h>

#include "util/log.h"

#define TEND_PERIOD_NS (20 * NS_PER_S)

/* Three at once, and then four a minute. Each station has its own, so a child at one delays nobody else. */
#define PICTURE_COST_NS (15 * NS_PER_S)
#define PICTURE_CREDIT_NS (2 * PICTURE_COST_NS)

static bool is_web_address(const char *url)
{
    const char *host = strncasecmp(url, "https://", 8) == 0  ? url + 8
                       : strncasecmp(url, "http://", 7) == 0 ? url + 7
                                                             : "";
    return *host && !strchr("/?#", *host) && !strchr(url, ' ');
}

bool courier_check_settings(const struct keep_settings *settings, struct problem *problem)
{
    if (*settings->base_url && !is_web_address(settings->base_url))
        return problem_refuse(problem,
                              "keep.base_url must be http:// or https:// and a host, with no space, not '%s'",
                              settings->base_url);
    return !*settings->folder || *settings->folder == '/' ||
           problem_refuse(problem, "keep.folder must begin with /, not '%s'", settings->folder);
}

static void note_fault(struct courier *courier, const struct problem *cause)
{
    struct problem fault = {0};
    if (*cause->text)
        problem_describe(&fault, "visitors cannot keep pictures: %s", cause->text);
    if (*fault.text && strcmp(fault.text, courier->fault.text) != 0)
        log_warning("%s", fault.text);
    else if (!*fault.text && *courier->fault.text && *courier->settings.base_url)
        log_info("visitors can keep pictures again");
    courier->fault = fault;
    courier->can_keep = !*fault.text && *courier->settings.base_url;
}

static bool has_album(const struct courier *courier)
{
    return *courier->errand.album.folder.text;
}

static bool are_same(const struct keep_settings *a, const struct keep_settings *b)
{
    return strcmp(a->base_url, b->base_url) == 0 && strcmp(a->folder, b->folder) == 0 &&
           a->expire_days == b->expire_days && a->limit_mb == b->limit_mb;
}

static void choose_album(struct album *album, const struct keep_settings *settings, int64_t now_ns)
{
    struct path usual = folder_path(FOLDER_STATE, "kept");
    const char *folder = *settings->folder ? settings->folder : usual.text;
    if (strcmp(folder, album->folder.text) != 0)
        album_init(album, folder, now_ns / NS_PER_S);
    album->expire_s = (int64_t)(settings->expire_days * 86400.0);
    album->limit_bytes = settings->limit_mb * INT64_C(1000000);
}

/* Old pictures still expire when no new ones are offered. */
static void adopt(struct courier *courier, const struct keep_settings *settings, int64_t now_ns)
{
    courier->settings = *settings;
    courier->tend_due_ns = 0;
    struct problem cause = {0};
    if ((*settings->base_url || settings->expire_days || settings->limit_mb) &&
        courier_check_settings(settings, &cause)) {
        choose_album(&courier->errand.album, settings, now_ns);
        courier->can_keep &= *settings->base_url != '\0';
        return;
    }
    courier->errand.album = (struct album){0};
    note_fault(courier, &cause);
}

static void show_codes(const struct courier *courier, struct easel *easel, int64_t now_ns)
{
    const char *base = courier->settings.base_url;
    char url[sizeof courier->settings.base_url + sizeof courier->errand.name];
    snprintf(url, sizeof url, "%s%s%s", base, strchr("/?#=", base[strlen(base) - 1]) ? "" : "/",
             courier->errand.name.text);
    for (int station = 0; station < STATION_LIMIT; station++) {
        if (courier->writing >> station & 1)
            board_show_code(&easel->host.board, station, url, now_ns - easel->placement.epoch_ns);
    }
}

/* A code is shown only for a picture that is safe on the disk. True if one is. */
static bool end_errand(struct courier *courier, struct easel *easel, int64_t now_ns)
{
    job_wait(&courier->errand.job);
    courier->has_errand = false;
    note_fault(courier, &courier->errand.failure);
    bool is_kept = *courier->errand.name.text;
    if (is_kept)
        show_codes(courier, easel, now_ns);
    courier->writing = 0;
    courier->tend_due_ns = is_kept ? 0 : now_ns + TEND_PERIOD_NS;
    return is_kept;
}

static void start_errand(struct courier *courier, const struct easel *easel)
{
    if (courier->snapshot.phase == SNAPSHOT_READY) {
        courier->errand.snapshot = courier->snapshot;
        courier->writing = courier->fetching;
        courier->snapshot = (struct snapshot){0};
        courier->fetching = 0;
    }
    courier->errand.picture = easel->picture;
    courier->has_errand = true;
    errand_start(&courier->errand);
}

static bool somebody_has_a_turn(struct courier *courier, int64_t now_ns)
{
    bool has_turn = false;
    for (int station = 0; station < STATION_LIMIT; station++) {
        if (courier->waiting >> station & 1)
            has_turn |= ration_take(&courier->rations[station], now_ns, PICTURE_COST_NS, PICTURE_CREDIT_NS);
    }
    return has_turn;
}

static void fetch(struct courier *courier, struct easel *easel, int64_t now_ns)
{
    if (courier->snapshot.phase == SNAPSHOT_NONE && somebody_has_a_turn(courier, now_ns)) {
        courier->fetching = courier->waiting;
        courier->waiting = 0;
        snapshot_begin(&courier->snapshot, easel);
    } else {
        snapshot_step(&courier->snapshot);
    }
    if (courier->snapshot.phase != SNAPSHOT_FAILED)
        return;
    note_fault(courier, &(struct problem){"the GPU did not deliver the picture"});
    courier->tend_due_ns = now_ns + TEND_PERIOD_NS;
}

static void turn_all_away(struct courier *courier)
{
    snapshot_finish(&courier->snapshot);
    courier->waiting = courier->fetching = 0;
}

bool courier_act(struct courier *courier, struct easel *easel, int64_t now_ns)
{
    if (!easel->engine)
        return false;
    bool has_new_code =
        courier->has_errand && !job_is_running(&courier->errand.job) && end_errand(courier, easel, now_ns);
    if (!courier->has_errand && !are_same(&courier->settings, &easel->settings->keep))
        adopt(courier, &easel->settings->keep, now_ns);
    struct host *host = &easel->host;
    courier->waiting |= host->keep_requests;
    host->keep_requests = 0;
    if (courier->can_keep)
        fetch(courier, easel, now_ns);
    if (!courier->can_keep)
        turn_all_away(courier);
    if (!courier->has_errand && has_album(courier) &&
        (courier->snapshot.phase == SNAPSHOT_READY || now_ns >= courier->tend_due_ns))
        start_errand(courier, easel);
    bool looks_different = has_new_code || host->board.can_keep != courier->can_keep;
    host->board.can_keep = courier->can_keep;
    courier->is_stranded = false;
    return looks_different;
}

bool courier_is_busy(const struct courier *courier)
{
    return !courier->is_stranded && (courier->has_errand || courier->snapshot.phase != SNAPSHOT_NONE);
}

void courier_leave_gpu(struct courier *courier)
{
    courier->is_stranded = true;
    if (courier->snapshot.phase != SNAPSHOT_FETCHING)
        return;
    snapshot_finish(&courier->snapshot);
    courier->waiting |= courier->fetching;
    courier->fetching = 0;
}

void courier_finish(struct courier *courier)
{
    turn_all_away(courier);
    job_wait(&courier->errand.job);
    if (has_album(courier))
        album_finish(&courier->errand.album, album_time_now(ALBUM_TIME_WITNESS));
    *courier = (struct courier){0};
}
