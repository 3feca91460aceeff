#include "input/stroke_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "input/stroke_format.h"
#include "settings/value.h"
#include "util/alloc.h"
#include "util/log.h"
#include "util/text.h"

struct stroke_writer {
    FILE *stream;
    bool owns_stream;
    bool failed;
    bool has_brush;
    struct brush_spec brush;
    struct stroke_ids down;
    int64_t time_ns;
    char name[PATH_MAX];
};

static void note_result(struct stroke_writer *writer, bool succeeded)
{
    if (!succeeded && !writer->failed)
        log_error("cannot write %s: %s", writer->name, strerror(errno));
    writer->failed |= !succeeded;
}

__attribute__((format(printf, 2, 3))) static void put(struct stroke_writer *writer, const char *format, ...)
{
    if (writer->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    note_result(writer, vfprintf(writer->stream, format, arguments) >= 0);
    va_end(arguments);
}

static void put_settings(struct stroke_writer *writer, const struct settings *settings)
{
    for (size_t i = 0; i < settings_count; i++) {
        const struct setting *setting = &settings_table[i];
        bool is_in_sheet_line = setting->offset == offsetof(struct settings, paper.width_mm);
        if (setting->is_look && !is_in_sheet_line)
            put(writer, "set %s %s\n", setting->key, setting_format(setting, settings).text);
    }
}

struct stroke_writer *stroke_writer_on_stream(FILE *stream, const char *name,
                                              const struct stroke_header *header)
{
    struct stroke_writer *writer = alloc_zeroed(1, sizeof *writer);
    writer->stream = stream;
    snprintf(writer->name, sizeof writer->name, "%s", name);
    put(writer, STROKE_MAGIC " %d\n", STROKE_VERSION);
    put(writer, "sheet %s %s\n", text_of_float(header->sheet_mm.x).text,
        text_of_float(header->sheet_mm.y).text);
    if (header->picture_width_px > 0)
        put(writer, "picture %dx%d\n", header->picture_width_px, header->picture_height_px);
    if (header->settings)
        put_settings(writer, header->settings);
    return writer;
}

/* A restart after a crash must not wipe the recording of that crash. */
static bool set_aside(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char old[PATH_MAX + sizeof ".old"];
    snprintf(old, sizeof old, "%s.old", path);
    if (rename(path, old) != 0)
        return false;
    log_info("the earlier %s is now %s", path, old);
    return true;
}

struct stroke_writer *stroke_writer_open(const char *path, const struct stroke_header *header)
{
    FILE *stream = set_aside(path) ? fopen(path, "we") : NULL;
    if (!stream) {
        log_error("cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    struct stroke_writer *writer = stroke_writer_on_stream(stream, path, header);
    writer->owns_stream = true;
    put(writer, "recording\n");
    stroke_writer_flush(writer);
    return writer;
}

static void put_event(struct stroke_writer *writer, const char *word, int64_t time_ns)
{
    const int64_t limit_ns = STROKE_TIME_LIMIT_S * NS_PER_S;
    if (time_ns > writer->time_ns)
        writer->time_ns = sooner(time_ns, limit_ns);
    int64_t fraction = writer->time_ns % NS_PER_S;
    int digits = 9;
    for (; digits > 3 && fraction % 10 == 0; digits--)
        fraction /= 10;
    put(writer, "%s %" PRId64 ".%0*" PRId64, word, writer->time_ns / NS_PER_S, digits, fraction);
}

static float field_value(const struct stroke_field *field, const void *object)
{
    return clampf(*(const float *)((const char *)object + field->offset), (float)field->low,
                  (float)field->high);
}

static bool same_brush(const struct brush_spec *a, const struct brush_spec *b)
{
    for (const struct stroke_field *field = stroke_brush_fields; field->name; field++) {
        if (field_value(field, a) != field_value(field, b))
            return false;
    }
    return a->tool == b->tool;
}

static void put_brush(struct stroke_writer *writer, const struct brush_spec *brush)
{
    if (writer->has_brush && same_brush(brush, &writer->brush))
        return;
    writer->has_brush = true;
    writer->brush = *brush;
    put(writer, "brush tool=%s", stroke_tool_names[brush->tool]);
    for (const struct stroke_field *field = stroke_brush_fields; field->name; field++)
        put(writer, " %s=%s", field->name, text_of_float(field_value(field, brush)).text);
    put(writer, "\n");
}

static void put_place(struct stroke_writer *writer, const struct contact *contact)
{
    const float limit_mm = STROKE_POSITION_LIMIT_MM;
    put(writer, " %s %s", text_of_float(clampf(contact->position_mm.x, -limit_mm, limit_mm)).text,
        text_of_float(clampf(contact->position_mm.y, -limit_mm, limit_mm)).text);
    for (const struct stroke_field *field = stroke_contact_fields; field->name; field++) {
        float value = field_value(field, contact);
        if (value != 0)
            put(writer, " %s=%s", field->name, text_of_float(value).text);
    }
}

void stroke_writer_contact(struct stroke_writer *writer, const struct contact *contact)
{
    if (stroke_ids_follow(&writer->down, contact))
        return;
    if (contact->phase == CONTACT_DOWN)
        put_brush(writer, &contact->brush);
    put_event(writer, stroke_phase_names[contact->phase], contact->time_ns);
    put(writer, " %" PRIu32, contact->id);
    if (contact->phase == CONTACT_DOWN || contact->phase == CONTACT_MOVE)
        put_place(writer, contact);
    put(writer, "\n");
}

void stroke_writer_event(struct stroke_writer *writer, const struct stroke_event *event)
{
    if (event->kind == STROKE_CONTACT) {
        stroke_writer_contact(writer, &event->contact);
    } else {
        put_event(writer, event->kind == STROKE_CLEAR ? "clear" : "print", event->contact.time_ns);
        put(writer, "\n");
    }
}

bool stroke_writer_flush(struct stroke_writer *writer)
{
    if (!writer->failed)
        note_result(writer, fflush(writer->stream) == 0);
    return !writer->failed;
}

bool stroke_writer_close(struct stroke_writer *writer)
{
    if (!writer)
        return true;
    note_result(writer, (writer->owns_stream ? fclose(writer->stream) : fflush(writer->stream)) == 0);
    bool succeeded = !writer->failed;
    free(writer);
    return succeeded;
}
