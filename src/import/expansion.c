#include "import/expansion.h"

#include <glib.h>
#include <string.h>

#include "util/log.h"

struct expansion {
    const char *path;
    GHashTable *elements; /* by id */
    int element_count, mask_count;
    size_t bytes; /* of attributes */
};

static void index_ids(struct expansion *expansion, xmlNode *element)
{
    xmlChar *id = xmlGetProp(element, BAD_CAST "id");
    if (id && !g_hash_table_contains(expansion->elements, id))
        g_hash_table_insert(expansion->elements, g_strdup((char *)id), element);
    xmlFree(id);
    for (xmlNode *child = xmlFirstElementChild(element); child; child = xmlNextElementSibling(child))
        index_ids(expansion, child);
}

static bool visit(struct expansion *expansion, xmlNode *element, int depth);

static bool visit_id(struct expansion *expansion, const char *start, int depth)
{
    g_autofree char *id = g_strndup(start, strcspn(start, ")'\" "));
    xmlNode *target = g_hash_table_lookup(expansion->elements, id);
    return !target || visit(expansion, target, depth);
}

/* A <use> copies what its href names. Any element copies a mask, clip, marker or pattern with url(#id). */
static bool visit_links(struct expansion *expansion, xmlAttr *attribute, int depth)
{
    xmlChar *content = xmlNodeGetContent((xmlNode *)attribute);
    const char *text = content ? (const char *)content : "";
    bool fits = true;
    if (xmlStrEqual(attribute->parent->name, BAD_CAST "use") && xmlStrEqual(attribute->name, BAD_CAST "href"))
        fits = text[0] != '#' || visit_id(expansion, text + 1, depth);
    for (const char *url = strstr(text, "url("); url && fits; url = strstr(url, "url(")) {
        url += strlen("url(");
        url += strspn(url, "'\" ");
        fits = url[0] != '#' || visit_id(expansion, url + 1, depth);
    }
    expansion->bytes += strlen(text);
    xmlFree(content);
    return fits;
}

static bool count(struct expansion *expansion, const xmlNode *element, int depth)
{
    const char *path = expansion->path;
    expansion->element_count++;
    expansion->mask_count += xmlStrEqual(element->name, BAD_CAST "mask");
    if (depth > NESTING_LIMIT)
        log_error("%s:%ld: elements are nested more than %d deep, or one refers to itself", path,
                  xmlGetLineNo(element), NESTING_LIMIT);
    else if (expansion->element_count > ELEMENT_LIMIT)
        log_error("%s:%ld: more than %d elements, counting copies", path, xmlGetLineNo(element),
                  ELEMENT_LIMIT);
    else if (expansion->mask_count > MASK_LIMIT)
        log_error("%s:%ld: more than %d masks, counting copies", path, xmlGetLineNo(element), MASK_LIMIT);
    else if (expansion->bytes > (size_t)SIZE_LIMIT_MIB << 20)
        log_error("%s:%ld: larger than %d MiB, counting copies", path, xmlGetLineNo(element), SIZE_LIMIT_MIB);
    else
        return true;
    return false;
}

static bool visit(struct expansion *expansion, xmlNode *element, int depth)
{
    bool fits = count(expansion, element, depth);
    for (xmlAttr *attribute = element->properties; attribute && fits; attribute = attribute->next)
        fits = visit_links(expansion, attribute, depth + 1);
    for (xmlNode *child = xmlFirstElementChild(element); child && fits; child = xmlNextElementSibling(child))
        fits = visit(expansion, child, depth + 1);
    return fits;
}

bool expansion_check(const char *path, xmlNode *root)
{
    g_autoptr(GHashTable) elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct expansion expansion = {.path = path, .elements = elements};
    index_ids(&expansion, root);
    return visit(&expansion, root, 1);
}
