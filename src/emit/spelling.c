// How users' names and text are spelt in generated code.
#include "spelling.h"

#include "base/utf8.h"

#include <string.h>

static const char keywords[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield"
    " compl concept const const_cast consteval constexpr constinit continue decltype default delete do double"
    " dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace"
    " new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local"
    " throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile while xor"
    " xor_eq ";

// The standard headers' macros, and those that compilers define by themselves.
static const char macros[] =
    " BUFSIZ CHAR_BIT CLOCKS_PER_SEC DECIMAL_DIG EXIT_FAILURE EXIT_SUCCESS HUGE_VAL HUGE_VALF HUGE_VALL I INFINITY"
    " L_ctermid L_cuserid L_tmpnam MATH_ERREXCEPT MATH_ERRNO NAN NDEBUG NULL ONCE_FLAG_INIT P_tmpdir TIME_UTC"
    " TSS_DTOR_ITERATIONS WEOF WIN32 complex errno i386 imaginary linux math_errhandling noreturn stderr stdin stdout"
    " unix ";
static const char macro_families[] = " ATOMIC DBL FE FLT FP LC LDBL M RENAME SEEK SIG ";
static const char limit_owners[] =
    " BOOL CHAR FILENAME FOPEN INT INTMAX INTPTR LLONG LONG MB PTRDIFF RAND SCHAR SHRT SIZE TMP UCHAR UINT UINTMAX"
    " UINTPTR ULLONG ULONG USHRT WCHAR WINT ";

// Each of these is also declared with an `f` and with an `l` after it.
static const char math_functions[] =
    " acos acosh asin asinh atan atan2 atanh cabs cacos carg casin catan cbrt ccos ceil cexp cimag clog conj copysign"
    " cos cosh cpow cproj creal csin csqrt ctan erf erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp gamma"
    " hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint"
    " nextafter nexttoward pow remainder remquo rint round scalbln scalbn sin sinh sqrt tan tanh tgamma trunc y0 y1"
    " yn ";

static const char library_names[] =
    " FILE abort abs asctime asprintf assert atexit atof atoi atol atoll basename bcmp bcopy bsearch bzero calloc"
    " clearerr clock ctermid ctime cuserid daylight difftime div dprintf exit fclose fcloseall fdopen feof ferror"
    " fflush ffs ffsl ffsll fgetc fgetpos fgets fileno flockfile fmemopen fopen fopencookie fprintf fputc fputs fread"
    " free freopen fscanf fseek fseeko fsetpos ftell ftello ftrylockfile funlockfile fwrite getc getchar getdelim"
    " getenv getline getw gmtime index isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace"
    " isupper isxdigit jmp_buf labs lconv ldiv llabs lldiv localeconv localtime longjmp main malloc memccpy memchr"
    " memcmp memcpy memfrob memmem memmove mempcpy memrchr memset mktime obstack offsetof open_memstream pclose perror"
    " popen printf putc putchar puts putw qsort raise rand random rawmemchr realloc remove rename renameat rewind"
    " rindex scanf select setbuf setbuffer setjmp setlinebuf setlocale setvbuf signal snprintf sprintf srand sscanf std"
    " stpcpy stpncpy strcasecmp strcasestr strcat strchr strchrnul strcmp strcoll strcpy strcspn strdup strerror strfry"
    " strftime strlen strncasecmp strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep strsignal strspn"
    " strstr strtod strtof strtok strtol strtold strtoll strtoul strtoull strverscmp strxfrm system tempnam time"
    " timespec timezone tm tmpfile tmpnam tolower toupper ungetc va_list vasprintf vdprintf vfprintf vfscanf vprintf"
    " vscanf vsnprintf vsprintf vsscanf ";

static const char capitals_and_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

bool tn_is_listed_word(const char *words, const char *word, size_t length) {
    for (const char *at = words + 1; *at; at = strchr(at, ' ') + 1) {
        if (strncmp(at, word, length) == 0 && at[length] == ' ') return true;
    }
    return false;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

bool tn_starts_reserved(const char *identifier) {
    char first = identifier[0];
    return first == '_' || (first >= '0' && first <= '9') ||
           tn_is_listed_word(" tn TN TENET ", identifier, strcspn(identifier, "_"));
}

// The C standard keeps whole families of names for its macros: error numbers, signals, formats and limits.
static bool is_in_macro_family(const char *identifier) {
    if (starts_with(identifier, "PRI") || starts_with(identifier, "SCN")) {
        return identifier[3] && strchr("diouxX", identifier[3]);
    }
    size_t capitals = strspn(identifier, capitals_and_digits);
    if (!identifier[capitals]) return (identifier[0] == 'E' && capitals > 2) || starts_with(identifier, "SIG");
    if (identifier[capitals] != '_') return false;
    if (tn_is_listed_word(macro_families, identifier, capitals)) {
        return identifier[capitals + 1] && strchr(capitals_and_digits, identifier[capitals + 1]);
    }
    bool is_limit = ends_with(identifier, "_MAX") || ends_with(identifier, "_MIN") || ends_with(identifier, "_WIDTH");
    return is_limit && tn_is_listed_word(limit_owners, identifier, strcspn(identifier, "_0123456789"));
}

bool tn_is_keyword_or_macro(const char *identifier) {
    size_t length = strlen(identifier);
    // A member with a type's name would hide the type from the members after it, in C++.
    bool is_type = ends_with(identifier, "_t") && (starts_with(identifier, "int") || starts_with(identifier, "char") ||
                                                   starts_with(identifier, "wchar"));
    return is_type || tn_is_listed_word(keywords, identifier, length) ||
           tn_is_listed_word(macros, identifier, length) || is_in_macro_family(identifier);
}

bool tn_is_library_name(const char *identifier) {
    size_t length = strlen(identifier);
    bool has_width = ends_with(identifier, "f") || ends_with(identifier, "l");
    return ends_with(identifier, "_t") || tn_is_listed_word(library_names, identifier, length) ||
           tn_is_listed_word(math_functions, identifier, length) ||
           (has_width && tn_is_listed_word(math_functions, identifier, length - 1));
}

// Letters that C11 and C++17 both take, and that need no normalizing: Latin, Greek, Cyrillic, Hebrew, Arabic, kana,
// Han and Hangul.
static bool is_portable_letter(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {'0', '9'},       {'A', 'Z'},       {'a', 'z'},      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x24F},
        {0x386, 0x386},   {0x388, 0x38A},   {0x38C, 0x38C},  {0x38E, 0x3A1},   {0x3A3, 0x3CE},   {0x400, 0x481},
        {0x48A, 0x52F},   {0x5D0, 0x5EA},   {0x621, 0x64A},  {0x1E00, 0x1EF9}, {0x3041, 0x3096}, {0x30A1, 0x30FA},
        {0x30FC, 0x30FC}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
    for (size_t i = 0; i < TN_COUNT_OF(ranges); i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    }
    return false;
}

void tn_put_identifier(tn_buffer *out, const char *name) {
    for (const char *end = name + strlen(name); name < end;) {
        const char *start = name;
        uint32_t character = tn_utf8_next(&name, end);
        if (is_portable_letter(character)) {
            tn_put_bytes(out, start, (size_t)(name - start));
        } else if (character < 0x80) {
            tn_put(out, "_");
        } else {
            tn_put_format(out, "u%04X", character == TN_NOT_UTF8 ? (unsigned char)*start : (unsigned)character);
        }
    }
}

void tn_put_ascii_name(tn_buffer *out, const char *name) {
    for (; *name; name++) {
        unsigned char byte = (unsigned char)*name;
        if (byte < 0x80 && (is_portable_letter(byte) || byte == '_' || byte == '.')) {
            tn_put_bytes(out, name, 1);
        } else {
            tn_put_format(out, "-%02X", byte);
        }
    }
}

void tn_put_c_string(tn_buffer *out, const char *text) {
    tn_put(out, "\"");
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte > '~') {
            tn_put_format(out, "\\%03o", byte);
        } else {
            // Two question marks would start a trigraph.
            if (byte == '"' || byte == '\\' || byte == '?') tn_put(out, "\\");
            tn_put_bytes(out, text, 1);
        }
    }
    tn_put(out, "\"");
}

// Line separators, and the marks that make an editor show text in another order than a compiler reads it.
static bool steers_text(uint32_t character) {
    return (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

void tn_put_comment_text(tn_buffer *out, const char *text) {
    uint32_t last = ' ';
    bool space_owed = false;
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        if (character == ' ' || character == TN_NOT_UTF8 || tn_is_control(character) || steers_text(character)) {
            space_owed = last != ' ';
            continue;
        }
        if (space_owed || (character == '?' && last == '?')) tn_put(out, " ");
        tn_put_bytes(out, start, (size_t)(text - start));
        last = character;
        space_owed = false;
    }
    if (last == '\\') tn_put(out, ".");
}
