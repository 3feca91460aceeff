#include "import/omissions.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "util/log.h"
#include "util/maths.h"

static bool is_named(const xmlNode *node, const char *name)
{
    return xmlStrEqual(node->name, BAD_CAST name);
}

static bool links_elsewhere(const xmlNode *node)
{
    xmlChar *link = xmlGetProp(node, BAD_CAST "href");
    bool elsewhere = link && link[0] != '#';
    xmlFree(link);
    return elsewhere;
}

static bool mentions(const xmlNode *node, const char *word)
{
    xmlChar *text = xmlNodeGetContent(node);
    bool is_found = text && strstr((char *)text, word);
    xmlFree(text);
    return is_found;
}

static bool imports_css(const xmlNode *node)
{
    return mentions(node, "@import");
}

static bool uses_variables(const xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE)
        return false;
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        if (mentions((const xmlNode *)attribute, "var(--"))
            return true;
    }
    return is_named(node, "style") && mentions(node, "var(--");
}

/* Illustrator keeps its private data in one, as a choice that no renderer takes. */
static bool is_unconditional(const xmlNode *node)
{
    return !xmlHasProp(node, BAD_CAST "requiredExtensions");
}

static const struct kind {
    const char *name;                     /* NULL: any element */
    bool (*applies)(const xmlNode *node); /* NULL: always */
    bool stays;                           /* librsvg leaves out the right part by itself */
    const char *what;
} kinds[] = {
    {"text", NULL, false, "text; convert it to paths to have it painted"},
    {"flowRoot", NULL, false, "flowed text; convert it to paths to have it painted"},
    {"image", NULL, false, "images; trace them to have them painted"},
    {"foreignObject", is_unconditional, false, "foreign content"},
    {"filter", NULL, false, "filters; the shapes are painted without them"},
    {"pattern", NULL, true, "patterns; a light wash stands in for them"},
    {"meshgradient", NULL, true, "mesh gradients"},
    {"script", NULL, true, "scripts"},
    {"animate", NULL, true, "animation"},
    {"animateMotion", NULL, true, "animated motion"},
    {"animateTransform", NULL, true, "animated transforms"},
    {"use", links_elsewhere, false, "shapes in other files"},
    {"include", links_elsewhere, false, "included files"},
    {"style", imports_css, true, "imported style sheets"},
    {"xml-stylesheet", NULL, true, "linked style sheets"},
    {NULL, uses_variables, true, "CSS variables; write their values in their place"},
};

struct tally {
    int count;
    long first_line;
};

/* An empty group keeps the element's place, so that a <switch> or a selector chooses as it did. */
static void make_empty_group(xmlNode *element)
{
    xmlNodeSetContent(element, NULL);
    xmlNodeSetName(element, BAD_CAST "g");
}

static void examine(xmlNode *node, struct tally *tallies)
{
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        if ((kinds[i].name && !is_named(node, kinds[i].name)) ||
            (kinds[i].applies && !kinds[i].applies(node)))
            continue;
        if (tallies[i].count++ == 0)
            tallies[i].first_line = xmlGetLineNo(node);
        if (!kinds[i].stays && node->type == XML_ELEMENT_NODE)
            make_empty_group(node);
    }
}

static void examine_all(xmlNode *first, struct tally *tallies)
{
    for (xmlNode *node = first; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE || node->type == XML_PI_NODE)
            examine(node, tallies);
        if (node->type == XML_ELEMENT_NODE)
            examine_all(node->children, tallies);
    }
}

void omissions_remove(const char *path, xmlDoc *xml)
{
    struct tally tallies[LENGTH(kinds)] = {0};
    examine_all(xml->children, tallies);
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        if (tallies[i].count > 0)
            log_warning("%s:%ld: left out %d <%s>: %s", path, tallies[i].first_line, tallies[i].count,
                        kinds[i].name ? kinds[i].name : "style", kinds[i].what);
    }
}
