#include "import/document.h"

#include <libxml/parser.h>
#include <libxml/xmlsave.h>
#include <stdbool.h>
#include <string.h>

#include "import/expansion.h"
#include "import/omissions.h"
#include "util/log.h"
#include "util/problem.h"

struct reader {
    const char *path;
    GInputStream *stream;
    size_t total_bytes;
    bool failed;
    struct problem *undeclared;
};

static bool reader_fail(struct reader *reader, GError *error)
{
    log_error("%s: %s", reader->path, error->message);
    g_error_free(error);
    reader->failed = true;
    return false;
}

static int reader_read(void *context, char *buffer, int size)
{
    struct reader *reader = context;
    GError *error = NULL;
    if (reader->failed)
        return -1;
    gssize count = g_input_stream_read(reader->stream, buffer, size, NULL, &error);
    reader->total_bytes += MAX(count, 0);
    if (reader->total_bytes > (size_t)SIZE_LIMIT_MIB << 20)
        error =
            g_error_new(G_IO_ERROR, G_IO_ERROR_FAILED, "the drawing is larger than %d MiB", SIZE_LIMIT_MIB);
    if (error)
        reader_fail(reader, error);
    return reader->failed ? -1 : (int)count;
}

/* Replaces the stream by one that reads from it and owns it. */
static void reader_stack(struct reader *reader, GInputStream *outer)
{
    g_object_unref(reader->stream);
    reader->stream = outer;
}

static bool reader_open(struct reader *reader)
{
    GError *error = NULL;
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), reader->path);
    reader->stream = G_INPUT_STREAM(g_file_read(file, NULL, &error));
    if (!reader->stream)
        return reader_fail(reader, error);

    reader_stack(reader, g_buffered_input_stream_new(reader->stream));
    GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM(reader->stream);
    char magic[2] = {0};
    g_buffered_input_stream_fill(buffered, sizeof magic, NULL, NULL);
    g_buffered_input_stream_peek(buffered, magic, 0, sizeof magic);
    if (memcmp(magic, "\x1f\x8b", sizeof magic) == 0) {
        g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
        reader_stack(reader, g_converter_input_stream_new(reader->stream, G_CONVERTER(gunzip)));
    }
    return true;
}

/* Such a prefix or entity matters only if it reaches librsvg, which cannot tell its line in the file. */
static void note_undeclared(struct reader *reader, const xmlError *error)
{
    bool is_undeclared =
        error->code == XML_NS_ERR_UNDEFINED_NAMESPACE || error->code == XML_WAR_UNDECLARED_ENTITY;
    if (is_undeclared && !*reader->undeclared->text)
        problem_describe(reader->undeclared, "%s:%d: bad XML: %.*s", reader->path, error->line,
                         (int)strcspn(error->message, "\n"), error->message);
}

/* libxml2 2.12 made the error const. */
#if LIBXML_VERSION >= 21200
static void reader_complain(void *context, const xmlError *error)
#else
static void reader_complain(void *context, xmlError *error)
#endif
{
    struct reader *reader = context;
    note_undeclared(reader, error);
    bool counts = error->level == XML_ERR_FATAL || error->code == XML_ERR_NO_MEMORY;
    if (reader->failed || !counts)
        return;
    reader->failed = true;
    if (g_str_has_prefix(error->message, "Excessive depth"))
        log_error("%s:%d: elements are nested more than %d deep", reader->path, error->line, NESTING_LIMIT);
    else if (strstr(error->message, "AttValue length") || strstr(error->message, "Huge input"))
        log_error("%s:%d: over 10 MB in one stretch; remove any embedded images", reader->path, error->line);
    else
        log_error("%s:%d: bad XML: %.*s", reader->path, error->line, (int)strcspn(error->message, "\n"),
                  error->message);
}

static xmlParserInput *refuse_entity(const char *url, const char *id, xmlParserCtxt *parser)
{
    (void)id;
    (void)parser;
    log_warning("left out the external entity %s: no other file is read", url ? url : "");
    return NULL;
}

static xmlDoc *parse_file(const char *path, struct problem *undeclared)
{
    struct reader reader = {.path = path, .undeclared = undeclared};
    if (!reader_open(&reader))
        return NULL;
    xmlSetExternalEntityLoader(refuse_entity);
    xmlSetStructuredErrorFunc(&reader, reader_complain);
    xmlDoc *xml = xmlReadIO(reader_read, NULL, &reader, path, NULL,
                            XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    xmlSetStructuredErrorFunc(NULL, NULL);
    g_object_unref(reader.stream);
    if (xml && !reader.failed)
        return xml;
    if (!reader.failed)
        log_error("%s: bad XML", path);
    xmlFreeDoc(xml);
    return NULL;
}

static bool check_root(const char *path, const xmlNode *root)
{
    if (xmlStrEqual(root->name, BAD_CAST "svg"))
        return true;
    log_error("%s:%ld: not an SVG drawing: the root element is <%s>", path, xmlGetLineNo(root), root->name);
    return false;
}

static bool has_kanjivg_group(xmlNode *root)
{
    xmlChar *id = xmlGetProp(xmlFirstElementChild(root), BAD_CAST "id");
    bool found = id && g_str_has_prefix((const char *)id, "kvg:StrokePaths");
    xmlFree(id);
    return found;
}

/* librsvg gets the root element alone, and no base URL, without which it opens nothing. */
static RsvgHandle *hand_to_librsvg(const char *path, xmlNode *root, const struct problem *undeclared)
{
    static const char plain[] = "* { filter: none !important; shape-rendering: auto !important; }";
    xmlBuffer *text = xmlBufferCreate();
    xmlBufferSetAllocationScheme(text, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlSaveCtxt *writer = xmlSaveToBuffer(text, "UTF-8", 0);
    xmlSaveTree(writer, root);
    xmlSaveClose(writer);

    g_autoptr(GError) error = NULL;
    g_autoptr(GInputStream) stream =
        g_memory_input_stream_new_from_data(xmlBufferContent(text), xmlBufferLength(text), NULL);
    RsvgHandle *svg =
        rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &error);
    xmlBufferFree(text);
    if (svg && rsvg_handle_set_stylesheet(svg, (const guint8 *)plain, strlen(plain), &error))
        return svg;
    if (*undeclared->text)
        log_error("%s", undeclared->text);
    else
        log_error("%s: %s", path, error->message);
    g_clear_object(&svg);
    return NULL;
}

RsvgHandle *document_load(const char *path, bool *is_kanjivg)
{
    struct problem undeclared = {""};
    xmlDoc *xml = parse_file(path, &undeclared);
    if (!xml)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(xml);
    RsvgHandle *svg = NULL;
    if (check_root(path, root) && expansion_check(path, root)) {
        *is_kanjivg = has_kanjivg_group(root);
        omissions_remove(path, xml);
        svg = hand_to_librsvg(path, root, &undeclared);
    }
    xmlFreeDoc(xml);
    return svg;
}
