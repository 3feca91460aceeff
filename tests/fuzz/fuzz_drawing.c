/* The importer's own reading of SVG: links, styles and limits. The XML itself is libxml2's to parse. */
#include <libxml/parser.h>

#include "fuzz.h"
#include "import/expansion.h"
#include "import/omissions.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xmlDoc *xml = xmlReadMemory((const char *)data, (int)size, "input", NULL,
                                XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (xml && expansion_check("input", xmlDocGetRootElement(xml)))
        omissions_remove("input", xml);
    xmlFreeDoc(xml);
    return 0;
}
