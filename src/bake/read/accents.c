// Joining letters to the accents that follow them: Unicode's canonical composition, for Latin, Greek, Cyrillic, kana
// and Hangul.
#include "base/utf8.h"
#include "source.h"

// For each accent, pairs of a letter without it and the letter with it.
static const struct {
    uint16_t accent;
    char pairs[122];
} joinings[] = {
    {0x0300, "AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝĒḔēḕ"},
    {0x0300, "ŌṐōṑWẀwẁÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x0301, "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕ"},
    {0x0301, "SŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿΑΆΕΈΗΉΙΊΟΌΥΎ"},
    {0x0301, "ΩΏϊΐαάεέηήιίϋΰοόυύωώϒϓГЃКЌгѓкќÇḈçḉĒḖēḗÏḮ"},
    {0x0301, "ïḯKḰkḱMḾmḿÕṌõṍŌṒōṓPṔpṕŨṸũṹWẂwẃÂẤâấĂẮăắÊẾ"},
    {0x0301, "êếÔỐôốƠỚơớƯỨưứ"},
    {0x0302, "AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝ"},
    {0x0302, "WŴwŵYŶyŷZẐzẑẠẬạậẸỆẹệỌỘọộ"},
    {0x0303, "AÃNÑOÕaãnñoõIĨiĩUŨuũVṼvṽÂẪâẫĂẴăẵEẼeẽÊỄêễ"},
    {0x0303, "ÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x0304, "AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭ"},
    {0x0304, "ÖȪöȫÕȬõȭȮȰȯȱYȲyȳИӢиӣУӮуӯGḠgḡḶḸḷḹṚṜṛṝ"},
    {0x0306, "AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўЖӁжӂАӐаӑ"},
    {0x0306, "ЕӖеӗȨḜȩḝẠẶạặ"},
    {0x0307, "CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯBḂbḃDḊdḋFḞfḟHḢ"},
    {0x0307, "hḣMṀmṁNṄnṅPṖpṗRṘrṙSṠsṡŚṤśṥŠṦšṧṢṨṣṩTṪtṫWẆ"},
    {0x0307, "wẇXẊxẋYẎyẏſẛ"},
    {0x0308, "AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋϒϔЕЁІЇеё"},
    {0x0308, "іїАӒаӓӘӚәӛЖӜжӝЗӞзӟИӤиӥОӦоӧӨӪөӫЭӬэӭУӰуӱЧӴ"},
    {0x0308, "чӵЫӸыӹHḦhḧÕṎõṏŪṺūṻWẄwẅXẌxẍtẗ"},
    {0x0309, "AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủ"},
    {0x0309, "ƯỬưửYỶyỷ"},
    {0x030A, "AÅaåUŮuůwẘyẙ"},
    {0x030B, "OŐoőUŰuűУӲуӳ"},
    {0x030C, "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎ"},
    {0x030C, "IǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x030F, "AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕѴѶѵѷ"},
    {0x0311, "AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x031B, "OƠoơUƯuư"},
    {0x0323, "BḄbḅDḌdḍHḤhḥKḲkḳLḶlḷMṂmṃNṆnṇRṚrṛSṢsṣTṬtṭ"},
    {0x0323, "VṾvṿWẈwẉZẒzẓAẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưự"},
    {0x0323, "YỴyỵ"},
    {0x0324, "UṲuṳ"},
    {0x0325, "AḀaḁ"},
    {0x0326, "SȘsșTȚtț"},
    {0x0327, "CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩDḐdḑ"},
    {0x0327, "HḨhḩ"},
    {0x0328, "AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x032D, "DḒdḓEḘeḙLḼlḽNṊnṋTṰtṱUṶuṷ"},
    {0x032E, "HḪhḫ"},
    {0x0330, "EḚeḛIḬiḭUṴuṵ"},
    {0x0331, "BḆbḇDḎdḏKḴkḵLḺlḻNṈnṉRṞrṟTṮtṯZẔzẕhẖ"},
    {0x3099, "かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべほぼ"},
    {0x3099, "うゔゝゞカガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビフブ"},
    {0x3099, "ヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309A, "はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

// Hangul syllables are numbered by their leading consonant, their vowel and their trailing consonant, if any.
enum {
    FIRST_LEAD = 0x1100,
    LEADS = 19,
    FIRST_VOWEL = 0x1161,
    VOWELS = 21,
    NO_TAIL = 0x11A7,
    TAILS = 28,
    FIRST_SYLLABLE = 0xAC00,
};

static uint32_t join_hangul(uint32_t first, uint32_t second) {
    if (first - FIRST_LEAD < LEADS && second - FIRST_VOWEL < VOWELS) {
        return FIRST_SYLLABLE + ((first - FIRST_LEAD) * VOWELS + second - FIRST_VOWEL) * TAILS;
    }
    bool lacks_tail = first - FIRST_SYLLABLE < LEADS * VOWELS * TAILS && (first - FIRST_SYLLABLE) % TAILS == 0;
    return lacks_tail && second > NO_TAIL && second < NO_TAIL + TAILS ? first + second - NO_TAIL : 0;
}

// The one character that stands for both, or 0.
static uint32_t join(uint32_t letter, uint32_t accent) {
    if ((accent < 0x300 || accent > 0x36F) && accent != 0x3099 && accent != 0x309A) return join_hangul(letter, accent);
    for (size_t i = 0; i < TN_COUNT_OF(joinings); i++) {
        if (joinings[i].accent != accent) continue;
        for (tn_piece pairs = tn_piece_of(joinings[i].pairs); pairs.start < pairs.end;) {
            uint32_t plain = tn_utf8_next(&pairs.start, pairs.end);
            uint32_t joined = tn_utf8_next(&pairs.start, pairs.end);
            if (plain == letter) return joined;
        }
    }
    return 0;
}

size_t tn_join_accents(char *text, size_t length) {
    char *written = text;
    char *last = text; // where the character before this one was written
    uint32_t letter = 0;
    for (const char *at = text, *end = text + length; at < end;) {
        const char *start = at;
        uint32_t character = tn_utf8_next(&at, end);
        uint32_t joined = character < 0x300 ? 0 : join(letter, character);
        if (joined) {
            written = last + tn_utf8_encode(joined, last);
        } else {
            last = written;
            while (start < at) *written++ = *start++;
        }
        letter = joined ? joined : character;
    }
    return (size_t)(written - text);
}
