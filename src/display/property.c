#include "display/property.h"

#include <string.h>
#include <xf86drmMode.h>

struct property property_find(int card_fd, uint32_t object_id, const char *name)
{
    struct property found = {0};
    drmModeObjectProperties *list = drmModeObjectGetProperties(card_fd, object_id, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; list && i < list->count_props && !found.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card_fd, list->props[i]);
        if (property && strcmp(property->name, name) == 0)
            found = (struct property){list->props[i], list->prop_values[i]};
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(list);
    return found;
}
