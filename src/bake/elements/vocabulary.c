// All that Tiled 1.12 writes, so that anything else can be named in a warning.
#include "element.h"

#include "base/hash.h"

#define OF_ANY_LAYER \
    " id name class type x y width height opacity visible locked tintcolor offsetx offsety parallaxx parallaxy mode "
#define OF_AN_IMAGE \
    "image imagewidth imageheight imageformat imageid imageencoding imagecompression imagedata transparentcolor "
#define LAYERS "layer objectgroup imagelayer group "

// Each list has a space before and after each word.
typedef struct words {
    char element[12], attributes[320], children[96];
} words;

static const words vocabulary[] = {
    {"map",
     " version tiledversion type class orientation renderorder compressionlevel width height tilewidth tileheight skewx"
     " skewy hexsidelength staggeraxis staggerindex parallaxoriginx parallaxoriginy backgroundcolor nextlayerid"
     " nextobjectid infinite ",
     " property tileset " LAYERS},
    {"tileset",
     " version tiledversion type firstgid source name class tilewidth tileheight spacing margin tilecount columns"
     " objectalignment tilerendersize fillmode backgroundcolor " OF_AN_IMAGE,
     " property tile tileoffset "},
    {"tileoffset", " x y ", ""},
    {"tile", " id gid type class terrain probability x y width height " OF_AN_IMAGE,
     " property objectgroup animation "},
    {"animation", "", " frame "},
    {"frame", " tileid duration ", ""},
    {"layer", OF_ANY_LAYER "encoding compression data startx starty ", " property chunk tile "},
    {"chunk", " x y width height data ", " tile "},
    {"objectgroup", OF_ANY_LAYER "color draworder ", " property object "},
    {"imagelayer", OF_ANY_LAYER OF_AN_IMAGE "repeatx repeaty ", " property "},
    {"group", OF_ANY_LAYER, " property " LAYERS},
    {"object", " id name type class x y width height rotation opacity gid visible template ",
     " property ellipse capsule point polygon polyline text "},
    {"ellipse", "", ""},
    {"capsule", "", ""},
    {"point", " x y ", ""},
    {"polygon", " points ", " point "},
    {"polyline", " points ", " point "},
    {"text", " text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign ", ""},
    {"property", " name type propertytype value ", " property item "},
    {"item", " type propertytype value ", " property item "},
    {"template", " type ", " tileset object "},
};

// These serve Tiled's own tools, or are read with the properties beside them.
static const char passed_over[] = " editorsettings grid transformations wangsets wangset terraintypes terrains terrain"
                                  " propertytypes tilepropertytypes ";

static bool lists(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; length && *at && (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

static bool is_of_the_syntax(const char *attribute) {
    return strcmp(attribute, TN_GUESSED_TYPE) == 0 || strncmp(attribute, "xmlns", strlen("xmlns")) == 0 ||
           strncmp(attribute, "xsi:", strlen("xsi:")) == 0;
}

typedef struct checking {
    tn_builder *builder;
    tn_map said; // each is said once in a file
} checking;

static void warn(checking *check, const tn_element *holder, const char *kind, const char *name, const tn_node *at) {
    tn_document *document = check->builder->document;
    uint64_t key = tn_hash_mix(tn_hash_string(holder->name), tn_hash_string(name));
    if (tn_map_get(&check->said, key)) return;
    if (!tn_map_put(document->allocator, &check->said, key, 1)) tn_builder_exhausted(check->builder);
    tn_warn_at(document, at, TN_UNSUPPORTED_MAP, "the %s '%.60s' of this %s is not read, since Tiled 1.12 has none",
               kind, name, holder->name);
}

static const tn_element *first_property_in(const tn_element *element) {
    const tn_element *found = tn_is_named(element, "property") ? element : NULL;
    for (const tn_element *child = element->first_child; child && !found; child = child->next)
        found = first_property_in(child);
    return found;
}

static void check_element(checking *check, const tn_element *element) {
    const words *known = vocabulary;
    while (known < vocabulary + TN_COUNT_OF(vocabulary) && !tn_is_named(element, known->element)) known++;
    if (known == vocabulary + TN_COUNT_OF(vocabulary)) return;
    for (const tn_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
        if (!lists(known->attributes, attribute->name) && !is_of_the_syntax(attribute->name))
            warn(check, element, "attribute", attribute->name, &attribute->at);
    }
    for (const tn_element *child = element->first_child; child; child = child->next) {
        if (lists(known->children, child->name)) {
            check_element(check, child);
        } else if (!lists(passed_over, child->name)) {
            warn(check, element, "element", child->name, &child->at);
        } else if (first_property_in(child)) {
            tn_warn_at(
                check->builder->document, &first_property_in(child)->at, TN_UNSUPPORTED_MAP,
                "the property '%.60s' is not read, since terrains serve only Tiled's brushes; give it to the tiles",
                tn_attribute_text(first_property_in(child), "name"));
        }
    }
}

void tn_warn_of_unknown(tn_builder *builder, const tn_element *root) {
    checking check = {.builder = builder};
    check_element(&check, root);
    tn_map_free(builder->document->allocator, &check.said);
}

// Tiled sorts an object's keys, and a program that writes its files may start with any. Content starts with none.
bool tn_starts_as_tiled_json(const char *bytes, size_t size) {
    char key[24] = "";
    size_t length = 0;
    int quotes = 0;
    for (size_t i = 0; i < size && quotes < 2 && length + 1 < sizeof key; i++) {
        quotes += bytes[i] == '"';
        if (quotes == 1 && bytes[i] && bytes[i] != '"') key[length++] = bytes[i]; // UTF-16 has zeros between letters
    }
    return lists(vocabulary[0].attributes, key) || lists(vocabulary[1].attributes, key) || lists(passed_over, key) ||
           lists(" layers tilesets tiles properties object ", key);
}
