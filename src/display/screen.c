#include "display/screen.h"

#include <stdio.h>
#include <strings.h>

#include "display/property.h"

static uint32_t find_primary_plane(int card_fd, int crtc_index, uint32_t taken_id)
{
    uint32_t found = 0;
    drmModePlaneRes *planes = drmModeGetPlaneResources(card_fd);
    for (uint32_t i = 0; planes && i < planes->count_planes && !found; i++) {
        drmModePlane *plane = drmModeGetPlane(card_fd, planes->planes[i]);
        if (plane && plane->plane_id != taken_id && plane->possible_crtcs & 1U << crtc_index &&
            property_find(card_fd, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY)
            found = plane->plane_id;
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    return found;
}

/* Keeps the CRTC that already drives the connector, if one does: the monitor then need not blink. */
static bool find_route(struct screen *screen, int card_fd, const drmModeRes *resources,
                       const drmModeConnector *connector, const struct screen *taken)
{
    uint32_t possible = drmModeConnectorGetPossibleCrtcs(card_fd, connector);
    uint64_t current_id = property_find(card_fd, connector->connector_id, "CRTC_ID").value;
    int chosen = -1;
    for (int i = 0; i < resources->count_crtcs; i++) {
        if (possible & 1U << i && resources->crtcs[i] != taken->crtc_id &&
            (chosen < 0 || resources->crtcs[i] == current_id))
            chosen = i;
    }
    if (chosen < 0)
        return false;
    screen->crtc_id = resources->crtcs[chosen];
    screen->plane_id = find_primary_plane(card_fd, chosen, taken->plane_id);
    return screen->plane_id != 0;
}

void screen_name_connector(const drmModeConnector *connector, char name[SCREEN_NAME_SIZE])
{
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);
    snprintf(name, SCREEN_NAME_SIZE, "%s-%u", type ? type : "Unknown", connector->connector_type_id);
}

static bool describe(struct screen *screen, const drmModeConnector *connector,
                     const struct screen_search *search)
{
    if (connector->connection == DRM_MODE_DISCONNECTED || connector->count_modes == 0 ||
        connector->connector_id == search->taken.connector_id)
        return false;
    *screen = (struct screen){
        .connector_id = connector->connector_id,
        .mode = *mode_choose(connector->modes, connector->count_modes, &search->mode),
        .is_certain = connector->connection == DRM_MODE_CONNECTED,
    };
    screen_name_connector(connector, screen->name);
    if (search->connector[0])
        return strcasecmp(search->connector, screen->name) == 0;
    return strcasecmp(search->shunned, screen->name) != 0;
}

struct screen_search screen_search_for_table(const struct display_settings *settings, bool probes)
{
    return (struct screen_search){.connector = settings->connector,
                                  .shunned = settings->mirror,
                                  .mode = settings->mode,
                                  .probes = probes};
}

static int rank(const struct screen *screen, const struct screen_search *search)
{
    return 1 + 2 * screen->is_certain + (screen->connector_id == search->favourite_connector_id);
}

bool screen_find(struct screen *screen, int card_fd, const struct screen_search *search)
{
    int best_rank = 0;
    drmModeRes *resources = drmModeGetResources(card_fd);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        uint32_t id = resources->connectors[i];
        drmModeConnector *connector =
            search->probes ? drmModeGetConnector(card_fd, id) : drmModeGetConnectorCurrent(card_fd, id);
        struct screen candidate;
        if (connector && describe(&candidate, connector, search) && rank(&candidate, search) > best_rank &&
            find_route(&candidate, card_fd, resources, connector, &search->taken)) {
            *screen = candidate;
            best_rank = rank(&candidate, search);
        }
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    return best_rank > 0;
}
